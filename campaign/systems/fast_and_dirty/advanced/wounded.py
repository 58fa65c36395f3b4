"""Wounds, treating them, and carrying or leaving those who have them."""

from collections.abc import Iterator, Sequence
from typing import Literal

from campaign.dice.pool import Reason
from campaign.kit.tactics import Candidate
from campaign.kit.topics import Topics, topic
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.moments import Preliminary, own_dice
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Hit, Journey, Trial
from campaign.systems.fast_and_dirty.forces import Figure, Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.menus.sketch import Action, Asking, Sketch
from campaign.systems.fast_and_dirty.orders import Activation, Deed
from campaign.systems.fast_and_dirty.ratings import KILL, WOUND, applying, total
from campaign.systems.fast_and_dirty.rules import morale
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.systems.fast_and_dirty.wording import working
from campaign.table.paths import Path
from campaign.text import counted, strong

#: The paces at which it takes two to carry one.
JUMPS = ("leap", "bound")
#: By how much a Damage roll must win to kill.
_KILL_MARGINS = {"standard": 3, "hostile": 2, "vacuum": 1}
_RECOVERS, _STABLE, _NO_REGRETS = 6, 4, 5


def _wounds_or_kills(hit: Hit, _: int) -> int:
    air = hit.battle.options.atmosphere
    sealed = air == "vacuum" and hit.battle.has(hit.unit, "Self Sealing")
    return KILL if hit.margin >= _KILL_MARGINS["standard" if sealed else air] else WOUND


def medics(unit: Unit) -> list[Figure]:
    """Return a unit's medics who are with it."""
    return [figure for figure in unit.fit if figure.personality == "Medic"]


def recovery(*, marked: bool, medic: bool) -> list[Reason]:
    """Return what is added to a recovery roll."""
    return applying((marked, -1, "Under Fire"), (medic, 1, "Medic"))


def treat(
    play: Play[Battle],
    unit: Unit,
    patients: Sequence[Figure],
    reasons: Sequence[Reason] | None = None,
) -> None:
    """Make the recovery roll for each of some wounded."""
    battle = play.state
    if reasons is None:
        reasons = recovery(marked=bool(morale.marker(battle, unit)), medic=bool(medics(unit)))
    for figure in patients:
        [face] = own_dice(play, unit)
        if face + total(reasons) < _STABLE:
            [face] = points.REROLL(play, Trial(battle, unit, "aid"), [face])
        number = face + total(reasons)
        if number >= _RECOVERS:
            figure.hurt, result = figure.wounds - 1, "fights on"
        elif number >= _STABLE:
            figure.state, result = "stabilized", "is stabilized"
        else:
            figure.hurt, result = figure.wounds + 1, "dies"
        fate = strong(f"{figure.name} {result}")
        needs = f"{_STABLE}+ to live, {_RECOVERS}+ to fight"
        text = f"Aid in {unit.label} ({needs}): {working(str(face), reasons)} → {fate}."
        play.tell("aid", text, to=battle.audience(unit), unit=unit.id, number=number)


def heal(play: Play[Battle], unit: Unit) -> None:
    """Put all of a unit's wounded back on their feet, with no roll."""
    hurt = [f for f in unit.figures if f.hurt == f.wounds and not f.behind]
    for figure in hurt:
        figure.hurt, figure.state = figure.wounds - 1, ""
    if hurt:
        text = f"{unit.label}: {strong(counted(len(hurt), 'wound'))} healed."
        play.tell("healed", text, to=play.state.audience(unit), unit=unit.id)


def most_treated(battle: Battle, unit: Unit) -> int:
    """Return how many wounded a unit can treat at once: two for each medic, and one a pair."""
    doctors = len(medics(unit))
    hands = 2 * doctors + (len(unit.fit) - unit.busy - doctors) // 2
    return (
        len(unit.wounded) if battle.has(unit, "Self Repairing") else min(len(unit.wounded), hands)
    )


def _helpers(battle: Battle, unit: Unit, patients: int) -> int:
    doctors = min(len(medics(unit)), -(-patients // 2))
    return 0 if battle.has(unit, "Self Repairing") else doctors + 2 * max(0, patients - 2 * doctors)


class Aid(Deed):
    """So many of a unit's wounded are treated."""

    kind: Literal["aid"] = "aid"

    patients: int

    def run(self, play: Play[Battle]) -> None:
        if unit := play.state.able(self.unit):
            treat(play, unit, unit.wounded[: self.patients])


def _ask_aid(form: Form, sketch: Sketch) -> Sketch:
    view, unit = sketch.view, sketch.unit
    most = most_treated(view, unit)
    options = [
        Option(
            "all" if n == most else str(n),
            str(n),
            n,
            f"It takes {_helpers(view, unit, n)} from the firing line",
        )
        for n in range(most, 0, -1)
    ]
    count = form.one(Question("patients", "Wounded treated", "How many?", preset=True), options)
    form.say(f"{unit.label} treats {count} of its wounded.")
    return sketch.after(
        Aid(unit=unit.id, patients=count), busy=unit.busy + _helpers(view, unit, count)
    )


def carried(case: Case, pace: str) -> int:
    """Return how many wounded a unit takes along when it moves at some pace."""
    battle, unit = case.battle, case.unit
    if (
        not (battle.options.wounded and unit.wounded)
        or {"leave", "medic"} & set(unit.moods)
        or battle.has(unit, "Relentless")
    ):
        return 0
    return min(len(unit.wounded), len(unit.fit) // (2 if pace in JUMPS else 1))


def _slowed(journey: Journey, inches: float) -> float:
    return inches / 2 if carried(journey, journey.pace) else inches


def _bearers(case: Case) -> int:
    pace = case.unit.pace
    return carried(case, pace) * (2 if pace in JUMPS else 1) if pace else 0


def _move_off(play: Play[Battle], journey: Journey, path: Path) -> Path:
    battle, unit = journey.battle, journey.unit
    left = unit.wounded[carried(journey, journey.pace) :]
    if not left or len(path) < 2:
        return path
    head = f"{unit.label} leaves {len(left)} wounded"
    if "medic" in unit.moods and medics(unit) and len(unit.fit) > 1:
        for figure in (medics(unit)[0], *left):
            figure.behind = True
        play.tell("abandon", f"{head} with its medic.", to=battle.audience(unit))
        return path
    for figure in left:
        figure.hurt += 1
    ambulance = any(
        o.vehicle and unit.touches(o) and battle.has(o, "Medevac") for o in battle.friends(unit)
    )
    callous = any(battle.has(unit, trait) for trait in ("Hardened", "Relentless"))
    if ambulance or callous or unit.disheartened:
        play.tell("abandon", f"{head}{' with the Medevac' * ambulance}.", to=battle.audience(unit))
        return path
    [face] = own_dice(play, unit)
    unit.disheartened += face < _NO_REGRETS
    result = "loses a level of Resolve" if face < _NO_REGRETS else "bears it"
    play.tell(
        "abandon",
        f"{head}, and needs {_NO_REGRETS}+: {face} → {strong(result)}.",
        to=battle.audience(unit),
    )
    return path


def _medic_at_work(play: Play[Battle], activation: Activation) -> None:
    """A medic who was left behind treats two at a time, and then all who can catch up."""
    unit = activation.unit
    patients = [figure for figure in unit.figures if figure.behind and figure.untreated]
    treat(play, unit, patients[:2], recovery(marked=False, medic=True))
    for figure in unit.figures if len(patients) <= 2 else ():
        figure.behind = False


class Part(Preliminary):
    """A unit makes ready to leave its wounded, if it moves."""

    kind: Literal["part"] = "part"

    how: Literal["leave", "medic"]

    def run(self, play: Play[Battle]) -> None:
        if unit := play.state.able(self.unit):
            unit.moods += (self.how,)


def _ask_carry(asking: Asking, sketch: Sketch) -> Sketch:
    view, unit = sketch.view, sketch.unit
    if not carried(asking, ""):
        return sketch
    options = [o for o in view.topics["wounded"].choices if o.key != "medic" or medics(unit)]
    options.sort(key=lambda option: option.key != view.stance(unit, "wounded"))
    how = asking.form.one(
        Question("wounded", "Its wounded", "What of them, if it moves?", preset=True), options
    )
    if how == "carry":
        return sketch
    step = Part(unit=unit.id, how="medic" if how == "medic" else "leave")
    asking.form.say(f"If it moves, its wounded are left{' with the medic' * (how == 'medic')}.")
    return sketch.after(step, moods=(*unit.moods, step.how))


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    unit = prospect.unit
    if unit.position and (count := most_treated(prospect.battle, unit)):
        harm, _ = prospect.best_shot(unit)
        yield Candidate(prospect.standing(unit) + 0.7 * count + harm / 2, {"action": "aid"})


_AID = Action(
    "aid",
    "Recover wounded",
    "The rest may fire",
    lambda s: "has no wounded that it can treat" * (not most_treated(s.view, s.unit)),
    _ask_aid,
    ("first aid", "treat"),
)
RULES = (
    rule(
        "Wounded",
        points.SEVERITY.change(_wounds_or_kills),
        points.DUTIES.gives(lambda case: [_AID] * (not case.unit.vehicle)),
        points.PRELUDE.change(_ask_carry),
        points.ALLOWANCE.change(_slowed),
        points.BUSY.add(_bearers),
        points.SETS_OFF.change(_move_off),
        points.ACTIVATES.does(_medic_at_work),
        points.IDEAS.gives(_ideas),
        when=lambda battle: battle.options.wounded,
    ),
)
TOPICS: Topics = {
    "wounded": topic(
        "Moving with wounded",
        ("carry", "Carry them", "Half speed, and the bearers do not fire"),
        ("leave", "Leave them", "It may lose a level of Resolve"),
        ("medic", "Leave the medic with them"),
    ).only(lambda view, side: view.options.wounded),
}
