"""Rolling Quality tests."""

from dataclasses import replace

from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Trial
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.ratings import D6
from campaign.systems.fast_and_dirty.rules import quality
from campaign.systems.fast_and_dirty.rules.quality import Test
from campaign.text import strong


def d6(play: Play[Battle], count: int = 1) -> list[int]:
    """Roll some dice in the open."""
    return [play.dice().roll(D6) for _ in range(count)]


def roll(play: Play[Battle], unit: Unit, purpose: str, test: Test | int = 1) -> Test:
    """Roll a test, or one of so many dice, with any second tries that the unit has."""
    trial = Trial(play.state, unit, purpose)
    test = quality.prepared(trial, test) if isinstance(test, int) else test
    dice = play.dice(play.state.audience(unit))
    faces = sorted((dice.roll(D6) for _ in range(test.dice)), reverse=True)
    return points.RETEST(play, trial, replace(test, faces=tuple(faces)))


def tell(
    play: Play[Battle], unit: Unit, purpose: str, test: Test, result: str, why: str = ""
) -> None:
    """Tell a test and what comes of it, in words that follow the unit's name."""
    what = f"{purpose}{f' ({why})' * bool(why)}"
    play.tell(
        "test",
        f"{unit.label} tests {what}, {test} → {strong(result)}.",
        brief=f"{unit.label} {result}.",
        to=play.state.audience(unit),
        unit=unit.id,
        purpose=purpose,
        needs=test.needs,
        successes=test.successes,
    )


def passes(
    play: Play[Battle],
    unit: Unit,
    purpose: str,
    results: tuple[str, str],
    dice: int = 1,
    needed: int = 1,
) -> bool:
    """Roll and tell a test. The results are what is said of a pass, and of a failure."""
    test = roll(play, unit, purpose, dice)
    passed = test.successes >= needed
    tell(play, unit, purpose, test, results[not passed])
    return passed


def again(play: Play[Battle], unit: Unit, test: Test, count: int, why: str) -> Test:
    """Return a test with up to so many of its failed dice rolled again."""
    failed = [face for face in test.faces if face < test.needs][:count]
    if not failed:
        return test
    kept, dice = list(test.faces), play.dice(play.state.audience(unit))
    for face in failed:
        kept.remove(face)
    faces = sorted([*kept, *(dice.roll(D6) for _ in failed)], reverse=True)
    note = f"{why} rerolls {' '.join(map(str, failed))}"
    return replace(test, faces=tuple(faces), notes=(*test.notes, note))
