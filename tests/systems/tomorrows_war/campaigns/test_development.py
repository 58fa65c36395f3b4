"""What teams and insurgencies gain from a battle, and the fatigue that it leaves."""

import pytest

from tests.systems.tomorrows_war.campaigns.tour import (
    ALPHA,
    BRAVO,
    CHARLIE,
    COMMAND,
    DELTA,
    FIRST_FOUR,
    GRENADIER,
    IN_ALPHA,
    IN_BRAVO,
    LIEUTENANT,
    RIFLEMAN,
    WITHOUT_BRAVO,
    Tour,
    briefed,
    losses,
    total,
)

FOUR = (ALPHA, BRAVO, CHARLIE, DELTA)
ALL_EARN, BRAVO_EARNS = {"hurt-0": FIRST_FOUR}, {"hurt-0": BRAVO}
FOILED = {"mission-0": "no"}


def learnt(tour):
    return [tour.blue.team(team).developments for team in FOUR]


def fatigue(tour):
    return [tour.blue.team(team).fatigue for team in FOUR]


@pytest.mark.rule("camp.develop")
def test_a_development_roll_of_2_to_5_gives_nothing():
    tour = Tour()

    tour.fight(ALL_EARN, "D10: 2 3 4 5")

    assert learnt(tour) == fatigue(tour) == [[]] * 4


@pytest.mark.rule("camp.develop", "camp.ranks")
def test_6_7_and_8_give_the_next_rank_of_firepower_defense_and_reaction_up_to_the_third():
    tour = Tour()

    for turn in (1, 2, 3, 4):
        tour.fight(ALL_EARN, "D10: 6 7 8 2")

        ranks = range(1, min(turn, 3) + 1)
        areas = ("firepower", "defense", "reaction")
        assert learnt(tour)[:3] == [[f"{area}-{rank}" for rank in ranks] for area in areas]


@pytest.mark.rule("camp.develop", "camp.special")
def test_a_9_rolls_a_d12_for_a_special_development():
    tour = Tour()

    for first in (1, 5, 9):
        tour.fight(ALL_EARN, *(f"D10: 9; D12: {first + n}" for n in range(4)))

    assert learnt(tour) == [
        ["advanced-overwatch", "alley-dogs", "eyes-on-the-prize"],
        ["get-some", "fearsome", "bushmasters"],
        ["cover-fire", "cowboys", "hard"],
        ["babysitters", "shoot-and-scoot", "point-man"],
    ]


@pytest.mark.rule("camp.develop", "camp.leadership")
def test_a_10_rolls_a_d6_for_a_leadership_development_and_a_repeat_gives_nothing():
    tour = Tour()

    for rolls in ((1, 2, 3, 4), (5, 6, 3, 4)):
        tour.fight(ALL_EARN, *(f"D10: 10; D6: {roll}" for roll in rolls))

    assert learnt(tour) == [
        ["able-and-willing", "command-die"],
        ["plan-b", "snap-out"],
        ["misdirection"],
        ["master-of-chaos"],
    ]


@pytest.mark.rule("camp.develop")
@pytest.mark.parametrize(
    "record",
    [
        {"hurt-0": "none"},
        {"engaged-0": ALPHA},
        {"abandoned-0": BRAVO},
        losses({RIFLEMAN: "dead"}),
        losses({RIFLEMAN: "captured"}),
    ],
)
def test_a_team_rolls_only_if_it_hurt_the_enemy_was_engaged_and_lost_or_left_no_one(record):
    tour = Tour()

    tour.fight(BRAVO_EARNS | record)

    assert learnt(tour) == [[]] * 4


@pytest.mark.rule("camp.develop")
def test_a_death_or_a_capture_after_the_battle_or_in_another_team_is_no_bar():
    tour = Tour()
    lost = losses({IN_ALPHA[0]: "dead", GRENADIER: "straggler", RIFLEMAN: "evacuated"})

    tour.fight(BRAVO_EARNS | lost | {"abandoned-0": "none"}, total(4), total(2), "D10: 6")

    assert tour.statuses(GRENADIER, RIFLEMAN) == ["captured", "dead"]
    assert tour.blue.team(BRAVO).developments == ["firepower-1"]


@pytest.mark.rule("camp.develop")
def test_a_team_that_walked_away_from_a_straggler_does_not_develop_and_is_told_why():
    tour = Tour()

    tour.fight(BRAVO_EARNS | losses({GRENADIER: "straggler"}), total(4))

    assert "Delta caused no casualty; Bravo abandoned a casualty." in tour.told()


@pytest.mark.rule("camp.develop")
def test_a_team_with_no_one_left_standing_has_abandoned_no_one():
    tour = Tour()

    tour.fight(
        BRAVO_EARNS | losses(dict.fromkeys(IN_BRAVO, "straggler")), *[total(2)] * 4, "D10: 6"
    )

    assert tour.blue.team(BRAVO).developments == ["firepower-1"]


@pytest.mark.rule("camp.develop")
def test_headquarters_develops_as_a_team_and_assets_do_not():
    tour = Tour()
    tour.play(briefed(command=4), attach=LIEUTENANT, buy1="specops-team")
    assert tour.choices("hurt-0") == [COMMAND, *FOUR]

    tour.enter({"hurt-0": COMMAND, "engaged-0": COMMAND})
    tour.answer("confirm-result", "D10: 8")

    assert tour.blue.team(COMMAND).developments == ["reaction-1"]


@pytest.mark.rule("camp.develop", "camp.special")
def test_a_second_point_man_is_a_spare_and_the_development_goes_with_the_last():
    tour = Tour()
    for _ in range(2):
        tour.fight(BRAVO_EARNS, "D10: 9; D12: 12")
    first, spare = (s.id for s in tour.blue.soldiers if s.point_man)

    tour.fight(losses({first: "dead"}))
    assert tour.blue.team(BRAVO).developments == ["point-man"]
    tour.fight(losses({spare: "dead"}), "D6: 3")

    assert tour.blue.team(BRAVO).developments == []


@pytest.mark.rule("camp.special", "camp.pools")
def test_a_point_man_who_is_sent_home_from_hospital_takes_the_development_with_him():
    tour = Tour()
    tour.teach(BRAVO, "point-man")
    tour.edit(soldier=RIFLEMAN, status="hospital")

    tour.fight({}, "D8: 1", "D6: 3")

    assert tour.blue.team(BRAVO).developments == []


@pytest.mark.rule("camp.fatigue", "camp.develop")
@pytest.mark.parametrize(
    ("totals", "results"),
    [
        ((2, 3, 4, 5), ("degraded-defense", "degraded-firepower")),
        ((6, 7, 8, 9), ("degraded-morale", "degraded-reactions")),
        ((10, 11, 12, 16), ("loss-of-edge", "fatigued")),
    ],
)
def test_a_1_rolls_two_quality_dice_for_fatigue(totals, results):
    tour = Tour()

    tour.fight(ALL_EARN, *(f"D10: 1; {total(n)}" for n in totals))

    assert fatigue(tour) == [[result] for result in results for _ in range(2)]


@pytest.mark.rule("camp.fatigue")
@pytest.mark.parametrize(
    ("record", "dice"), [({}, []), (BRAVO_EARNS, ["D10: 6"]), (BRAVO_EARNS, ["D10: 1"])]
)
def test_a_fatigued_team_that_fights_rolls_once_more_whatever_else_it_rolls(record, dice):
    tour = Tour()
    tour.fight(BRAVO_EARNS, "D10: 1", total(2))

    tour.fight(record, *dice, total(3))

    assert tour.blue.team(BRAVO).fatigue == ["degraded-defense"] * 2


@pytest.mark.rule("camp.fatigue")
def test_a_turn_out_of_battle_clears_all_fatigue_and_is_what_the_orders_suggest():
    tour = Tour()
    tour.teach(BRAVO, "fatigued", "loss-of-edge", field="fatigue")
    tour.begin()

    assert BRAVO not in tour.page().order.teams
    assert "add to the fatigue of Bravo" in tour.page(teams=FIRST_FOUR).summary[-1]
    tour.send(teams=WITHOUT_BRAVO)
    tour.answer("await-table")
    tour.enter()
    tour.answer("confirm-result")

    assert tour.blue.team(BRAVO).fatigue == []
    assert tour.told().count("has rested") == 1


@pytest.mark.rule("camp.fatigue")
def test_a_team_that_is_called_up_in_the_battle_has_not_rested():
    tour = Tour()
    tour.teach(BRAVO, "fatigued", field="fatigue")
    called = {"teams-0": f"{WITHOUT_BRAVO}+{BRAVO}", "momentum-0": "2"}

    tour.fight(called, total(4), teams=WITHOUT_BRAVO)

    assert tour.blue.team(BRAVO).fatigue == ["fatigued", "degraded-firepower"]


@pytest.mark.rule("camp.fatigue")
def test_a_team_whose_morale_falls_below_d6_cannot_be_fielded():
    tour = Tour()
    tour.fight(BRAVO_EARNS, "D10: 1", total(6))
    tour.fight({}, total(6))
    tour.fight({}, total(7))
    assert "cannot fight until it has rested" in tour.told()

    tour.begin(where="board")
    assert BRAVO not in tour.choices("teams") + tour.choices("buy1")
    tour.send(teams=WITHOUT_BRAVO)

    assert "Bravo" not in [r.name for r in tour.referee.engagement.state.sides[0].reserves]


def grown(*turns):
    """Return what an insurgency has after some victories, in none of which it used any of it."""
    tour = Tour("insurgency")
    for dice in turns:
        tour.begin()
        held = set(tour.red.improvements)
        # Before each battle: once for the force, or once for each cell or each local cell.
        rolls = ("supplies-1" in held and "supplies-2" not in held) + ("night-stalkers" in held)
        rolls += 5 * len(held & {"supplies-3", "troops-3"})
        rolls += 4 * ("troops-1" in held and "troops-2" not in held)
        tour.send(*["D6: 1"] * rolls)
        tour.answer("await-table")
        tour.enter(FOILED)
        tour.answer("confirm-result", dice)
    return tour.red.improvements


@pytest.mark.rule("camp.ins-develop")
def test_an_insurgency_is_disillusioned_on_a_1_and_gains_nothing_on_2_to_5():
    assert grown(*(f"D10: {roll}" for roll in (2, 3, 4, 5, 1, 1))) == ["disillusionment"]


@pytest.mark.rule("camp.ins-develop", "camp.ins-ranks")
@pytest.mark.parametrize(
    ("roll", "area"), [(6, "supplies"), (7, "troops"), (8, "tactics"), (10, "leadership")]
)
def test_each_repeat_of_an_improvement_is_its_next_rank_up_to_the_third(roll, area):
    assert grown(*[f"D10: {roll}"] * 4) == [f"{area}-1", f"{area}-2", f"{area}-3"]


@pytest.mark.rule("camp.ins-develop", "camp.ins-special")
def test_a_9_rolls_a_d6_for_the_insurgencys_special_development():
    assert grown(*(f"D10: 9; D6: {roll}" for roll in (1, 2, 3, 4, 5, 6, 1))) == [
        "avengers",
        "light-of-the-revolution",
        "night-stalkers",
        "unpredictable",
        "booby-traps",
        "victory-or-death",
    ]


@pytest.mark.rule("camp.ins-develop")
@pytest.mark.parametrize(("spent", "dice"), [("7", ["D10: 8"]), ("6", [])])
def test_an_insurgency_rolls_after_a_draw_and_not_after_a_defeat(spent, dice):
    tour = Tour("insurgency")

    tour.fight({"civilians-1": "3", "momentum-0": spent}, *dice)

    assert tour.red.improvements == ["tactics-1"] * len(dice)
