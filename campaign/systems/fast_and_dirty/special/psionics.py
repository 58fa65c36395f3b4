"""Psionics, and their ten powers."""

import math
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

from campaign.kit.tactics import Candidate
from campaign.kit.topics import Topics, topic
from campaign.referee.menu import Option, Question
from campaign.referee.step import Play
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.characters import ACTED
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Hit, Meeting, Trial
from campaign.systems.fast_and_dirty.forces import Figure, Unit
from campaign.systems.fast_and_dirty.hooks import Effect, rule
from campaign.systems.fast_and_dirty.menus.shots import ANY
from campaign.systems.fast_and_dirty.menus.sketch import Asking, Sketch
from campaign.systems.fast_and_dirty.orders import Activation, Deed, Travel
from campaign.systems.fast_and_dirty.ratings import D6, KILL, WOUND
from campaign.systems.fast_and_dirty.rules import quality
from campaign.systems.fast_and_dirty.special.keys import SKILLS
from campaign.systems.fast_and_dirty.special.lurking import Emerge
from campaign.systems.fast_and_dirty.steps import choosing, losses, testing
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.table.grid import Point
from campaign.table.paths import SLACK
from campaign.text import strong

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

_INVOCATION, _RANGE, _WORKS = "aptitude", 12, 4
#: The actions that are Engage the Enemy: those with no fire, and the rest.
_QUIET = ("hold", "move", "assault")
_ENGAGING = (*_QUIET, "fire", "move-fire", "fire-move")


@dataclass(frozen=True)
class Power:
    """One power: whom it is for, and what it does. `work` returns what is told of the target."""

    note: str
    hostile: bool
    work: Callable[[Play[Battle], Unit], str]
    suits: Callable[[Unit], object] = lambda unit: True


def _aura(word: str, note: str, *, hostile: bool) -> Power:
    def work(play: Play[Battle], unit: Unit) -> str:
        unit.auras, unit.done = (*unit.auras, word), (*unit.done, word)
        return f"is {word}"

    return Power(note, hostile, work, lambda unit: word not in (*unit.auras, *unit.done))


def _demoralize(play: Play[Battle], unit: Unit) -> str:
    losses.mark(unit, "pinned" if unit.marker else "under-fire")
    return "is Pinned" if unit.marker == "pinned" else "is Under Fire"


def _inspire(play: Play[Battle], unit: Unit) -> str:
    unit.marker = "under-fire" if unit.marker == "pinned" else ""
    return "is only Under Fire" if unit.marker else "is no longer Under Fire"


def _harm(play: Play[Battle], unit: Unit) -> str:
    [face] = d6(play)
    result = strong("a figure falls" if face >= _WORKS else "no harm")
    play.tell("harm", f"Harm on {unit.label} needs {_WORKS}+: {face} → {result}.")
    wounds = face < D6 and play.state.options.wounded
    choosing.take_losses(play, unit, int(face >= _WORKS), WOUND if wounds else KILL)
    return ""


def _patients(unit: Unit) -> list[Figure]:
    down = (figure for figure in unit.figures if figure.hurt == figure.wounds and not figure.alive)
    return sorted(down, key=lambda figure: not figure.untreated)


def _heal(play: Play[Battle], unit: Unit) -> str:
    [face], patient = d6(play), _patients(unit)[0]
    if face >= _WORKS:
        patient.hurt, patient.state, patient.behind = patient.wounds - 1, "", False
    result = "gets a wounded figure back" if face >= _WORKS else "is no better"
    return f"{result} ({face}, needing {_WORKS}+)"


def _terrify(play: Play[Battle], unit: Unit) -> str:
    if play.state.has(unit, "Fearless"):
        return "is Fearless, and unmoved"
    unit.shaken = unit.shaken or "Terror"
    return "must test morale when it next activates"


POWERS: Mapping[str, Power] = {
    "Harm": Power("One figure falls on a 4+", True, _harm, lambda u: u.fit and not u.vehicle),
    "Demoralize": Power(
        "Under Fire, or from that to Pinned", True, _demoralize, lambda u: u.marker != "pinned"
    ),
    "Terror": Power("It must test morale", True, _terrify, lambda unit: not unit.shaken),
    "Degrade": _aura("Degraded", "-2 to its next fire or assault", hostile=True),
    "Expose": _aura("Exposed", "-2 armour until it has next acted", hostile=True),
    "Enhance": _aura("Enhanced", "+2 to its next fire or assault", hostile=False),
    "Shield": _aura("Shielded", "+2 armour until it has next acted", hostile=False),
    "Embolden": _aura("Emboldened", "It is spared its next morale test", hostile=False),
    "Inspire": Power("Its marker is eased or removed", False, _inspire, lambda unit: unit.marker),
    "Heal": Power("A wounded figure recovers on a 4+", False, _heal, _patients),
}


def _psionic(unit: Unit) -> Unit | None:
    """Return the one in a unit who can invoke a power: itself, or a character who is with it."""
    fresh = {one.id for one in unit.characters if ACTED not in one.done}
    minds = [*[unit] * bool(unit.fit), *(one for one in unit.attached if one.id in fresh)]
    return next((one for one in minds if one.aptitude and one.strength > 0), None)


def _subjects(battle: Battle, unit: Unit, power: Power, *places: Point) -> list[Unit]:
    """Return the units that a power could be used on from any of some places, the nearest first."""
    among = (
        [e for e in battle.known_enemies(unit) if not points.SPARES(Meeting(battle, unit, e))]
        if power.hostile
        else sorted(battle.force(unit.side), key=unit.range_to)
    )
    near = (
        u
        for u in among
        if u.id == unit.id or any(math.dist(u.at, at) <= _RANGE + SLACK for at in places)
    )
    return [
        other for other in near if power.suits(other) and (other.id == unit.id or not other.hidden)
    ]


class Invoke(Deed):
    """A psionic tries a power on a unit."""

    kind: Literal["invoke"] = "invoke"

    power: str
    target: str

    def run(self, play: Play[Battle]) -> None:
        battle, power = play.state, POWERS[self.power]
        unit = battle.able(self.unit)
        if not (unit and (mind := _psionic(unit)) and mind.aptitude):
            return
        target = next(
            (u for u in _subjects(battle, unit, power, unit.at) if u.id == self.target), None
        )
        if target is None:
            return
        test = quality.prepared(Trial(battle, unit, _INVOCATION), 3, target=SKILLS[mind.aptitude])
        test = testing.roll(play, unit, _INVOCATION, test)
        mind.strength -= test.successes < 2
        result = (
            f"{'invokes' if test.successes else 'fails to invoke'} {self.power} on {target.label}"
        )
        testing.tell(
            play,
            unit,
            _INVOCATION,
            test,
            result + f", and is down to Strength {mind.strength}" * (test.successes < 2),
            mind.name * (mind is not unit),
        )
        if test.successes and (told := power.work(play, target)):
            play.tell("power", f"{target.label} {strong(told)}.", unit=target.id)


def _ask(asking: Asking, sketch: Sketch) -> Sketch:
    """A power comes first in the order if its target is then in range, and otherwise last."""
    view, unit, form = sketch.view, sketch.unit, asking.form
    mind = _psionic(unit) if unit.position and not unit.hidden else None
    if not mind or sketch.action not in (_QUIET if mind is unit else _ENGAGING):
        return sketch
    start = next((step.path[0] for step in sketch.steps if isinstance(step, Travel)), unit.at)
    places = (start,) if sketch.action == "assault" else (start, unit.at)
    found = {name: _subjects(view, unit, power, *places) for name, power in POWERS.items()}
    open_ = [name for name in POWERS if found[name] or sketch.ahead]
    unusable = {
        name: Refused(
            f'There is no one within {_RANGE}" to use {name} on.', "Choose another power."
        )
        for name in POWERS.keys() - open_
    }
    options = [
        Option(n.lower(), n, n, power.note, (), unusable.get(n)) for n, power in POWERS.items()
    ]
    options.append(Option("none", "None", ""))
    usual = view.stance(unit, "power")
    usual = usual if usual.capitalize() in open_ else "none"
    if not (
        name := form.one(Question("power", "Power", "Which power does he use?", usual), options)
    ):
        return sketch
    subjects: list[Option[Unit | None]] = [
        Option(u.id, u.label, u, "", u.names) for u in found[name]
    ]
    subjects += [Option(ANY, "The nearest in range by then", None)] * sketch.ahead
    target = form.one(Question("subject", "Subject", "On whom?"), subjects)
    form.say(f"{mind.label} tries {name} on {target.label if target else 'the nearest in range'}.")
    if target is None:
        return sketch
    step, busy = (
        Invoke(unit=unit.id, power=name, target=target.id),
        sketch.after(busy=unit.busy + 1),
    )
    if target.id != unit.id and math.dist(start, target.at) > _RANGE + SLACK:
        return busy.after(step)
    first = sum(isinstance(each, Emerge) for each in sketch.steps)
    return replace(busy, steps=(*sketch.steps[:first], step, *sketch.steps[first:]))


def _take_hold(play: Play[Battle], case: Activation) -> None:
    case.unit.auras_now, case.unit.auras = case.unit.auras, ()


def _fade(play: Play[Battle], case: Case) -> None:
    case.unit.auras_now = ()


def _under(word: str) -> Callable[[Case], bool]:
    return lambda case: word in (*case.unit.auras, *case.unit.auras_now)


def _on_its_rolls(word: str, amount: int) -> Iterator[Effect]:
    def acts(case: Case) -> bool:
        return word in case.unit.auras_now

    yield points.FIRE_EFFECT.add(amount, acts, word)
    yield points.ASSAULT.add(amount, acts, word)


def _on_its_armour(word: str, amount: int) -> Iterator[Effect]:
    def plated(hit: Hit) -> bool:
        return hit.unit.vehicle and _under(word)(hit)

    yield points.ARMOUR.add(amount, _under(word), word)
    yield points.DAMAGE.add(-amount, plated, f"target {word}")


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    view, unit = prospect.battle, prospect.unit
    if unit.position and _psionic(unit) is unit and view.enemy_within(unit, _RANGE):
        yield Candidate(prospect.standing(unit) + 0.8, {"action": "hold"})


def muster(plan: "Scenario", battle: Battle) -> None:
    """Note whether either side has a psionic."""
    battle.psionics = any(unit.aptitude for unit in battle.units)


RULES = (
    rule(
        "Psionics",
        points.RIDER.change(_ask),
        points.ACTIVATES.does(_take_hold),
        points.FINISHES.does(_fade),
        *_on_its_rolls("Enhanced", 2),
        *_on_its_rolls("Degraded", -2),
        *_on_its_armour("Shielded", 2),
        *_on_its_armour("Exposed", -2),
        points.NEED_NOT_TEST.holds(_under("Emboldened")),
        points.IDEAS.gives(_ideas),
        when=lambda battle: battle.psionics,
    ),
)
TOPICS: Topics = {
    "power": topic(
        "A psionic's usual power",
        *((name.lower(), name, power.note) for name, power in POWERS.items()),
        ("none", "None"),
    ).only(lambda view, side: view.psionics),
}
