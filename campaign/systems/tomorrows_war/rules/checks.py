"""The one mechanic: roll a 4 or better, and when opposed, better than the enemy too."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.dice.pool import Reason
from campaign.dice.stream import Dice
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import ordnance
from campaign.text import strong

TARGET = 4
LOWEST_DIE, HIGHEST_DIE = 6, 12


def shifted(die: int, steps: int) -> int:
    """Return a die type shifted up or down, stopping at D6 and D12."""
    return max(LOWEST_DIE, min(HIGHEST_DIE, die + 2 * steps))


def quality(unit: Unit, shift: int = 0) -> int:
    """Return the Troop Quality die that a unit rolls just now."""
    return shifted(unit.quality, shift + marks.total(unit, "quality") - unit.heads_down)


@dataclass(frozen=True)
class Check:
    """One die, as it fell, with its modifiers."""

    die: int
    face: int
    modifiers: tuple[Reason, ...] = ()
    #: What has changed the type of the die.
    notes: tuple[str, ...] = ()

    @property
    def total(self) -> int:
        return self.face + sum(modifier.dice for modifier in self.modifiers)

    @property
    def passed(self) -> bool:
        return self.total >= TARGET

    def beats(self, other: "Check") -> bool:
        return self.passed and self.total > other.total

    def __str__(self) -> str:
        working = f": {', '.join(map(str, (self.face, *self.modifiers)))}" if self.modifiers else ""
        account = "; ".join([f"D{self.die}{working}", *self.notes])
        return f"{strong(self.total) if self.passed else self.total} ({account})"


def check(die: int, dice: Dice, *modifiers: Reason, notes: tuple[str, ...] = ()) -> Check:
    """Roll one die. Modifiers of nothing are left out of the account."""
    return Check(die, dice.roll(die), tuple(m for m in modifiers if m.dice), notes)


def quality_check(unit: Unit, dice: Dice, *modifiers: Reason) -> Check:
    """Roll a Troop Quality Check."""
    return check(quality(unit), dice, *modifiers, notes=marks.notes(unit, "quality"))


def reaction_roll(unit: Unit, dice: Dice, *others: Reason, reacting: bool = False) -> Check:
    """Roll one unit's half of a Reaction Test."""
    modifiers = [
        Reason(int(reacting and unit.turn.overwatch and not _lobs(unit)), "Overwatch"),
        Reason(-int(unit.turn.rapid and not unit.robotic), "at speed" if unit.hull else "running"),
        Reason(
            -(unit.vehicle and len(unit.fighters) < unit.strength and not unit.robotic),
            "crew casualties",
        ),
        Reason(-ordnance.slow_to_aim(unit), "energy weapon"),
        *marks.at(unit, "reaction"),
        *(marks.at(unit, "later-reaction") if unit.turn.tests else ()),
        *others,
    ]
    shifts = [-unit.heads_down, *(r.dice for r in marks.at(unit, "quality", "reaction-die"))]
    notes = marks.notes(unit, "quality", "reaction-die")
    if marks.has(unit, "reaction-2") and min(*shifts, *(m.dice for m in modifiers)) < 0:
        modifiers = [modifier for modifier in modifiers if modifier.dice > 0]
        shifts, notes = [shift for shift in shifts if shift > 0], (*notes, "Reaction 2: no penalty")
    return check(shifted(unit.quality, sum(shifts)), dice, *modifiers, notes=notes)


def dice_off(best: Sequence[int], dice: Dice) -> tuple[int, str]:
    """Roll each side's best die until one is higher. Return that side, and the account."""
    while True:
        faces = [dice.roll(die) for die in best]
        if faces[0] != faces[1]:
            winner = faces.index(max(faces))
            rolls = (f"{faces[side]} (D{best[side]})" for side in (winner, 1 - winner))
            return winner, " to ".join(rolls)


def chance_to_pass(die: int) -> float:
    """Return the chance of passing a check with no modifiers."""
    return (die - TARGET + 1) / die


def chance_to_beat(die: int, other: int) -> float:
    """Return the chance of winning an opposed check with no modifiers."""
    return sum(min(face - 1, other) for face in range(TARGET, die + 1)) / (die * other)


def _lobs(unit: Unit) -> bool:
    return any(figure.weapon and figure.weapon.kind == "mortar" for figure in unit.fighters)
