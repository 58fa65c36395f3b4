"""Recording a game from a real table: disputes, real dice, and correcting the last result."""

import pytest

from campaign.refusal import Refused
from tests.systems.tomorrows_war.campaigns.tour import (
    ALPHA,
    BRAVO,
    ECHO,
    FIRST_FOUR,
    GRENADIER,
    GUNNER,
    RIFLEMAN,
    Tour,
    losses,
    total,
)
from tests.systems.tomorrows_war.skirmish import BLUE, RED

WOUNDED = losses({GUNNER: "evacuated"})


@pytest.mark.rule("camp.sequence")
def test_a_disputed_record_comes_back_as_it_was_entered_and_changes_nothing_until_agreed():
    tour = Tour()
    tour.play()
    tour.enter(losses({GUNNER: "dead"}))

    tour.answer("confirm-result", record="dispute")
    assert (tour.state.score, tour.statuses(GUNNER)) == ((0, 0), ["fit"])
    tour.answer("record", by=RED, **{"mission-0": "no"})
    assert tour.referee.waiting_on == (BLUE,)
    tour.answer("confirm-result")

    assert (tour.state.score, tour.statuses(GUNNER)) == ((5, 22), ["dead"])


@pytest.mark.rule("camp.sequence", "camp.casualty", "camp.develop", "camp.pools")
def test_real_dice_give_what_the_same_dice_from_the_bot_do():
    record = losses({RIFLEMAN: "straggler"}) | {"hurt-0": f"{ALPHA}+{BRAVO}", "mission-0": "no"}
    record["abandoned-0"] = "none"
    dice = [total(8), total(5), "D10: 1", total(7), "D10: 9", "D12: 7", "D8: 4", "D8: 2", "D6: 6"]
    dice += ["D6: 1", "D8: 6", "D10: 9", "D6: 3"]
    totals = iter(map(str, (8, 5, 1, 7, 9, 7, 4, 2, 6, 1, 6, 9, 3)))
    by_bot, by_hand = tours = Tour("insurgency"), Tour("insurgency")
    for tour in tours:
        tour.teach("a22", "hard")
        for soldier, status in (("a17", "recuperating"), ("a23", "hospital"), ("a24", "dead")):
            tour.edit(soldier=soldier, status=status)

    by_bot.fight(record, *dice)
    by_hand.fight(record | {"dice": "ours"})
    draft = {}
    while field := by_hand.page(**draft).field:
        draft[field.key] = next(totals)
    by_hand.answer("roll-by-hand", **draft)

    assert next(totals, None) is None
    assert by_hand.state.rewind.answers.pop("dice") != by_bot.state.rewind.answers.pop("dice")
    assert by_hand.state == by_bot.state
    assert "rolled by hand" in by_hand.told()


@pytest.mark.rule("camp.momentum")
def test_a_team_that_was_called_up_during_the_game_is_paid_for_unless_the_form_says_otherwise():
    tour = Tour()

    tour.fight({"teams-0": f"{FIRST_FOUR}+{ECHO}"})

    assert tour.last.sides[BLUE].items["Momentum unspent"] == 7 - 2


@pytest.mark.rule("camp.casualty")
@pytest.mark.parametrize("typed", ["1", "17", "0"])
def test_a_total_that_the_dice_cannot_show_is_refused(typed):
    tour = Tour()
    tour.fight(WOUNDED | {"dice": "ours"})
    key = tour.page().field.key

    with pytest.raises(Refused):
        tour.page(**{key: typed})


@pytest.mark.rule("camp.sequence")
def test_players_can_hand_the_dice_back():
    tour = Tour()
    tour.fight(WOUNDED | {"dice": "ours"})

    tour.answer("roll-by-hand", total(2), **{tour.page().field.key: "rest"})

    assert tour.statuses(GUNNER) == ["dead"]
    assert "by hand" not in tour.told()


@pytest.mark.rule("camp.casualty", "camp.points")
def test_a_correction_keeps_the_dice_already_rolled_and_rolls_only_what_is_new():
    tour = Tour()
    tour.fight(WOUNDED | {"hurt-0": ALPHA}, total(8), "D10: 6")

    tour.correct(losses({GUNNER: "accompanied", RIFLEMAN: "evacuated"}), total(2))

    assert tour.statuses(GUNNER, RIFLEMAN) == ["recuperating", "dead"]
    assert tour.blue.team(ALPHA).developments == ["firepower-1"]
    assert (tour.state.score, tour.state.turn, tour.asking) == ((20, 22), 2, "begin-turn")
    assert tour.blue.soldier(GUNNER).battles == 1


@pytest.mark.rule("camp.casualty")
def test_correcting_a_result_and_correcting_it_back_rolls_nothing_afresh():
    tour = Tour()
    tour.fight(WOUNDED, total(2))
    first = tour.state.model_copy(deep=True)

    tour.correct({"casualties-0": "none"})
    assert tour.statuses(GUNNER) == ["fit"]
    tour.correct({"casualties-0": "none", "mission-1": "no"})
    tour.correct(WOUNDED | {"mission-1": "yes"})

    assert (tour.state.forces, tour.state.history) == (first.forces, first.history)


@pytest.mark.rule("camp.points")
def test_edits_made_since_a_result_outlast_each_correction_of_it():
    tour = Tour()
    tour.fight()
    tour.edit(soldier=RIFLEMAN, name="Pvt Quill")
    tour.edit(what="add-soldier", team=BRAVO)
    tour.edit(soldier=tour.blue.soldiers[-1].id, weapon="RPG")
    tour.edit(by=RED, what="force", name="Red Guard")
    tour.edit(what="score", points="5")

    for record, score in ((losses({RIFLEMAN: "dead"}), 25), ({"mission-0": "no"}, 10)):
        tour.correct(record)

        assert (tour.name(RIFLEMAN), tour.statuses(RIFLEMAN)) == ("Pvt Quill", ["dead"])
        assert [s.weapon for s in tour.blue.members(tour.blue.team(BRAVO))][4:] == ["RPG"]
        assert (tour.referee.game.sides[RED], tour.state.score) == ("Red Guard", (score, 22))


@pytest.mark.rule("camp.develop")
def test_an_edit_that_a_correction_has_made_needless_is_dropped():
    tour = Tour()
    tour.fight()
    tour.teach(BRAVO, "firepower-1")

    tour.correct({"hurt-0": BRAVO}, "D10: 6")

    assert tour.blue.team(BRAVO).developments == ["firepower-1"]
    assert "is dropped" in tour.told()


@pytest.mark.rule("camp.sequence")
def test_a_correction_that_is_dropped_or_changes_nothing_leaves_the_result():
    tour = Tour()
    tour.fight(WOUNDED, total(4))
    before = tour.state.model_copy(deep=True)

    tour.edit(what="result")
    tour.answer("record")
    tour.edit(by=RED, what="result")
    tour.answer("record", **losses({GRENADIER: "dead"}))
    tour.answer("confirm-result", by=BLUE, record="dispute")
    assert "being corrected" in tour.refused_edit(by=RED, what="result")
    tour.answer("record", by=BLUE, correction="drop")

    assert (tour.state.forces, tour.state.history) == (before.forces, before.history)
    assert tour.asking == "begin-turn"


@pytest.mark.rule("camp.sequence")
def test_only_a_recorded_result_can_be_corrected_and_only_until_the_next_turn_begins():
    tour = Tour()
    assert "real table" in tour.refused_edit(what="result")
    tour.fight()

    battle = tour.battle()
    assert "before the next turn" in tour.refused_edit(what="result")
    battle.concede(RED)
    tour.report(battle)

    assert "real table" in tour.refused_edit(what="result")
