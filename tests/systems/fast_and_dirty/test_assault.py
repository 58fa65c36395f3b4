"""Close assaults."""

import pytest

from campaign.systems.fast_and_dirty.rules import damage
from tests.systems.fast_and_dirty.field import Field, d6, killed, saved, squad, team, vehicle
from tests.trial import BLUE, RED, area

rule = pytest.mark.rule


def facing(blue=None, red=None, *features, **keys):
    """The defenders have nothing to take a free shot with, unless they are given it."""
    return Field(
        [squad(30, 40) | (blue or {})],
        [squad(30, 32, weapon="none") | (red or {})],
        *features,
        **keys,
    )


def blanks(count):
    return d6(*[1] * count)


@rule("assault", "defensive-fire")
def test_the_books_six_regulars_charge_eight_conscripts():
    game = facing({"quality": "regular", "armour": "heavy"}, {"size": 8, "weapon": "assault rifle"})
    kills = d6(3, 3, 2, 2, 1, 1), d6(5, 4, 4, 4, 1, 1, 1, 1)
    game.order("1", "assault", d6(1, 1), saved(1), d6(3, 5, 2, 4), *kills)
    assert (game.totals, game.kill_dice) == ([9, 6], [(6, 3), (8, 5)])
    assert (game.fit("1"), game.fit("11")) == (5, 6)
    assert game.at("11") == (30, 26)


@rule("assault")
def test_a_draw_kills_on_four_and_both_fall_back_three_inches():
    game = facing()
    game.order("1", "assault", d6(3, 1, 4, 1), d6(4, 3, 1, 1, 1, 1), blanks(6))
    assert (game.kill_dice, game.fit("11")) == ([(6, 4), (6, 4)], 5)
    assert (game.at("1"), game.at("11")) == ((30, 37.1), (30, 29))


@rule("assault")
def test_a_lone_figure_rolls_one_die_and_a_weapon_bonus_counts_once():
    game = facing({"size": 2, "weapon": "SMG"}, {"size": 1})
    game.order("1", "assault", d6(2, 1, 4), blanks(3))
    assert game.totals == [2 + 1 + 1 + 1, 4]


@rule("assault")
@pytest.mark.parametrize(("first", "left"), [("basic", 1), ("support", 0)])
def test_a_side_says_who_falls_first(first, left):
    game = facing({"support": ["SAW"]})
    game.instruct("stance", 0, topic="losses", order=first)
    game.order("1", "assault", d6(4, 1, 4, 1), blanks(6), d6(6, 1, 1, 1, 1, 1))
    game.default("losses")
    assert sum(figure.weapon == "SAW" for figure in game.unit("1").fit) == left


def beating(defenders, *kills, features=(), **keys):
    """Six Conscripts win by 1 or more, with some kill dice of 6, and lose no one."""
    game = facing(None, defenders, *features, **keys)
    game.instruct("stance", RED, topic="defence", order="hold")
    size = defenders.get("size", 6)
    dice = d6(4, 1, 4 + max(0, 6 - size), 1), d6(*kills, *[1] * (6 - len(kills))), blanks(size)
    game.order("1", "assault", *dice)
    return game


GUNNERS = {"weapon": "assault rifle", "support": ["SAW"]}


@rule("assault")
def test_the_side_that_takes_the_losses_removes_them():
    game = beating(GUNNERS, 6, 6)
    assert (game.referee.waiting_on, game.fit("11")) == ((RED,), 6)
    game.answer("losses", loss2="SAW gunner")
    assert [figure.weapon for figure in game.unit("11").fit] == ["assault rifle"] * 4
    assert game.at("11") == (30, 26)


@rule("assault", "support")
def test_the_last_rifleman_cannot_be_given_up_before_a_support_weapon():
    game = beating(GUNNERS | {"size": 4, "support": ["SAW", "plasma rifle"]}, 6, 6)
    assert "is not a choice" in game.refusal(loss1="trooper", loss2="squad leader")


def test_no_one_is_asked_who_falls_when_it_makes_no_difference():
    assert beating({}, 6, 6).asking == "activate"
    assert beating(GUNNERS, *[6] * 6).unit("11").fate == "destroyed"


def test_a_side_that_is_not_at_the_table_loses_its_riflemen_first():
    game = beating(GUNNERS, 6, 6, pace="auto")
    assert [figure.weapon for figure in game.unit("11").fit].count("SAW") == 1
    assert game.fit("11") == 4


@rule("assault")
@pytest.mark.parametrize(("order", "at"), [("cover", (33, 26.8)), ("straight", (30, 26))])
def test_the_loser_falls_back_its_six_inches_toward_cover(order, at):
    game = beating({}, features=[area("rubble", 32.5, 24, 34.5, 27.5)])
    game.instruct("stance", RED, topic="beaten", order=order)
    game.default("give-ground")
    assert game.at("11") == at


@rule("weapon-teams")
def test_a_team_that_has_been_driven_back_does_not_fire_in_that_turn():
    game = Field([squad(30, 40, 2)], [team(30, 32)])
    game.instruct("stance", RED, topic="defence", order="hold")
    game.order("1", "assault", d6(4, 1, 4, 1), blanks(4))
    assert "fire" not in game.actions("11")
    game.next_turn()
    assert "fire" in game.actions("11")


@rule("weapon-teams")
def test_a_team_whose_squad_has_fallen_does_not_assault():
    game = facing({"size": 2, "heavy": "light machine gun"})
    assert "assault" in game.actions()
    for rifleman in game.unit("1").figures[:2]:
        rifleman.hurt = 2
    game.instruct("skip", None, what="action")
    assert "assault" not in game.actions()


def test_a_free_shot_is_not_a_shell_on_the_firers_own_head():
    game = Field([squad(30, 35, 2)], [team(30, 32, "heavy mortar")])
    game.order("1", "assault", d6(4, 1, 4, 1), blanks(4))
    assert game.shots == []
    assert "for the sake of its own side" in game.heard_by(RED)
    assert "own side" not in game.heard_by(BLUE)


def test_the_log_says_why_there_was_no_free_shot():
    game = facing(None, {"weapon": "assault rifle"}, area("building", 20, 35, 40, 37))
    game.order("1", "assault", d6(4, 1, 4, 1), blanks(12))
    assert "11 Kite does not fire at 1 Alpha: it is out of sight." in game.heard_by(None)


@rule("defensive-fire")
def test_the_free_shot_is_at_the_start_of_the_charge_and_leaves_no_marker():
    game = facing(red=GUNNERS)
    game.order("1", "assault", d6(1, 1), killed(1), d6(4, 1, 3, 1), d6(6), blanks(10))
    assert game.facts("shot", "effect") == [1 + 1 + 2]
    assert (game.asking, game.unit("1").marker) == ("losses", "")
    assert game.totals == [4 + 1, 3 + 1]
    assert not game.unit("11").spent


@rule("defensive-fire")
def test_a_pinned_unit_takes_no_free_shot_but_still_falls_back():
    game = facing(red={"weapon": "assault rifle"})
    game.set("11", "pinned")
    game.order("1", "assault", d6(4, 1, 3, 1), blanks(12))
    assert (game.shots, game.at("11")) == ([], (30, 26))


@rule("overrun")
def test_double_the_score_wipes_out_the_loser_who_kills_only_on_a_six():
    game = facing()
    game.order("1", "assault", d6(5, 1, 3, 1), d6(6, 5, 5, 5, 5, 5))
    assert (game.unit("11").fate, game.fit("1")) == ("destroyed", 5)


@rule("overrun")
def test_less_than_double_is_no_overrun():
    game = facing()
    game.order("1", "assault", d6(6, 1, 4, 1), blanks(12))
    assert (game.totals, game.fit("11")) == ([7, 4], 6)


@rule("overrun", "assault")
def test_each_level_of_quality_is_worth_two_and_an_attacker_can_be_overrun():
    game = facing({"quality": "rabble"}, {"quality": "elite"})
    game.order("1", "assault", d6(3, 1, 2, 1), blanks(6))
    assert (game.totals, game.unit("1").fate) == ([3 + 1, 2 + 6], "destroyed")


def stalking(*more, **keys):
    return Field([squad(30, 20, 3, **keys)], [vehicle(30, 28, seats=4), *more])


@rule("tank-assault")
def test_troops_that_fail_their_nerve_stay_where_they_are():
    game = stalking(anti_tank_grenades=True)
    game.order("1", "assault", d6(3))
    assert (game.tests, game.at("1")) == ([("nerve", 4, 0)], (30, 20))


@rule("tank-assault")
def test_each_anti_tank_weapon_hits_once_on_the_facing_approached():
    game = stalking(support=["plasma rifle"])
    game.order("1", "assault", d6(4), d6(1, 2))
    assert game.facts("penetration", "armour") == [3]
    game.order("11", "hold", d6(4, 4, 4))
    assert game.tests == [("morale", 4, 3)]


@rule("tank-assault")
def test_passengers_die_with_a_transport_that_falls_to_an_assault():
    game = stalking({"aboard": "Kite", "size": 4}, anti_tank_grenades=True)
    game.order("1", "assault", d6(4), d6(1, 2, 2))
    assert game.unit("12").fate == "destroyed"


@rule("tank-assault")
def test_troops_with_no_anti_tank_weapon_cannot_assault_a_vehicle():
    assert "assault" not in stalking().actions()


@pytest.mark.rule("assault")
def test_losses_fall_on_riflemen_then_gunners_then_specialists_and_last_on_leaders():
    blue = [
        squad(30, 40, 4, support=["SAW"], personalities=["Medic"]),
        {"leadership": "novice", "joins": "Alpha"},
    ]
    game = Field(blue, [squad(30, 10)])

    order = damage.next_to_fall(game.battle, game.unit("1"))

    names = ["trooper", "SAW gunner", "trooper (Medic)", "squad leader", "Bravo"]
    assert [figure.name for figure in order] == names


@pytest.mark.rule("defensive-fire")
def test_a_charge_that_the_free_shot_wipes_out_comes_to_nothing():
    game = Field([squad(30, 40, 1)], [squad(30, 34)])

    game.order("1", "assault", d6(1, 1), d6(6, 1), target="11")

    assert (game.unit("1").fate, game.totals) == ("destroyed", [])
