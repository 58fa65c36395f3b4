"""Close assaults."""

import pytest

from tests.systems.fast_and_dirty.field import Field, d6, killed, saved, squad, vehicle

rule = pytest.mark.rule


def facing(blue=None, red=None, **keys):
    """The defenders have nothing to take a free shot with, unless they are given it."""
    return Field(
        [squad(30, 40) | (blue or {})], [squad(30, 32, weapon="none") | (red or {})], **keys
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
    assert sum(figure.weapon == "SAW" for figure in game.unit("1").fit) == left


@rule("defensive-fire")
def test_the_free_shot_is_at_the_start_of_the_charge_and_leaves_no_marker():
    game = facing(red={"weapon": "assault rifle"})
    game.order("1", "assault", d6(1, 1), killed(1), d6(4, 1, 3, 1), blanks(11))
    assert game.facts("shot", "effect") == [1 + 2]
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
