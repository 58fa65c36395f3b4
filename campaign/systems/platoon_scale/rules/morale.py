"""Quality, suppression and initiative."""

from collections.abc import Iterable, Sequence

from campaign.dice.stream import Dice
from campaign.systems.platoon_scale.forces import Morale, Unit
from campaign.systems.platoon_scale.rules.dice import D10, Die, Tally, shown, successes
from campaign.text import counted, strong

TEST_DICE, RALLY_REACH = 3, 6
_PENALTIES = {Morale.PINNED: 2, Morale.SUPPRESSED: 4}
_EFFECTS = {
    Morale.STEADY: "",
    Morale.SHAKEN: " (-1 to initiative)",
    Morale.PINNED: " (half move, shoots and fights 2 worse)",
    Morale.SUPPRESSED: " (no move, shoots and fights 4 worse)",
    Morale.BROKEN: " (it flees until it is rallied)",
}


def quality(unit: Unit) -> Tally:
    """Return what a unit tests against: its best hero's Quality, or else the best that it has."""
    heroes = [figure for figure in unit.living if figure.hero]
    return Tally("Quality", min(figure.quality for figure in heroes or unit.living))


def penalty(unit: Unit) -> tuple[int, str]:
    """Return how much worse a unit shoots and fights, and why."""
    return _PENALTIES.get(unit.morale, 0), unit.morale.word


def depleted(unit: Unit) -> bool:
    """Return whether a unit is below half strength."""
    return 2 * unit.alive < len(unit.figures)


def roll_test(dice: Dice, unit: Unit, *, suppressive: bool) -> list[Die]:
    """Roll a suppression test."""
    return [Die.rolled(dice, quality(unit)) for _ in range(TEST_DICE - suppressive)]


def result(unit: Unit, passed: int) -> Morale:
    """Return what some successes in a suppression test come to."""
    return Morale(TEST_DICE - passed + depleted(unit))


def test_told(unit: Unit, dice: Sequence[Die]) -> str:
    """Return a suppression test's dice and result."""
    fewer = " (a die fewer for suppressive fire)" if len(dice) < TEST_DICE else ""
    passed = counted(successes(dice), "success", "successes")
    less = ", less 1 for losses" if depleted(unit) else ""
    return f"{shown(dice)}{fewer} → {passed}{less}: {explained(result(unit, successes(dice)))}."


def explained(state: Morale) -> str:
    """Return a state of morale, with what it does."""
    return f"{strong(state.word)}{_EFFECTS[state]}"


def suffer(unit: Unit, state: Morale, turn: int) -> None:
    """Put a test's result on a unit. Each keeps its own time, and the worst applies."""
    unit.shaken |= state == Morale.SHAKEN
    unit.broken |= state == Morale.BROKEN
    if state == Morale.PINNED:
        unit.pinned_until = turn + 1
    elif state == Morale.SUPPRESSED:
        unit.suppressed_until = turn + 1


def recover(unit: Unit, turn: int) -> None:
    """End whatever a unit is due to recover from in a turn's End Phase."""
    unit.pinned_until *= unit.pinned_until > turn
    unit.suppressed_until *= unit.suppressed_until > turn


def troubled(units: Iterable[Unit]) -> int:
    """Return how many of some units count against their side's initiative."""
    return sum(unit.morale > Morale.STEADY for unit in units if not unit.fate)


def roll_off(dice: Dice, names: Sequence[str], penalties: Sequence[int]) -> tuple[int, str]:
    """Roll a D10 a side until one is higher. Return the winner, and the rolls in words."""
    rounds = []
    while True:
        faces = [dice.roll(D10) for _ in names]
        scores = [face - less for face, less in zip(faces, penalties, strict=True)]
        said = (
            f"{name} {score}" + (f" ({face}, {score - face} for morale)" if score < face else "")
            for name, face, score in zip(names, faces, scores, strict=True)
        )
        rounds.append(" against ".join(said))
        if scores[0] != scores[1]:
            return int(scores[1] > scores[0]), "; tied, then ".join(rounds)
