"""An activated unit's menu, in order, with the actions that have no module of their own."""

from collections.abc import Callable, Sequence

from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Action
from campaign.systems.tomorrows_war.pickers import targets
from campaign.systems.tomorrows_war.pickers.ambush import ask_ambush
from campaign.systems.tomorrows_war.procedures import custody
from campaign.systems.tomorrows_war.rules import hiding, sight, standing
from campaign.systems.tomorrows_war.steps import (
    calls,
    drills,
    errands,
    facing,
    flying,
    mobs,
    move_and_fire,
    slipping,
    tasks,
)
from campaign.systems.tomorrows_war.steps.care import CarryOn, Tend, care_options
from campaign.systems.tomorrows_war.steps.chain import Declare
from campaign.systems.tomorrows_war.steps.choice import Choice, Situation, declare
from campaign.systems.tomorrows_war.steps.deeds import GoOnOverwatch, Hide, HoldPosition, Split
from campaign.table.paths import Path

_KEEP_THEM = Option("keep", "Keep them", None, "Change nothing")
_LONGEST_NAME = 24


def _can_be_charged(now: Situation, other: Unit) -> bool:
    hostile = other.side != now.unit.side and bool(other.fighters)
    return (
        hostile and sight.aware_of(now.unit, other) and not standing.cannot_charge(now.unit, other)
    )


def _charge(form: Form, now: Situation) -> Step:
    options = now.contacts(lambda other: _can_be_charged(now, other))
    enemy, path = form.one(Question("target", "Target", "Charge whom?"), options)
    action = Action(unit=now.unit.id, path=path, charges=enemy.id)
    form.say(wording.action(now.view, action), *wording.plan(now.unit, path))
    fight = (
        "It fights a round each turn."
        if enemy.armoured
        else "A melee lasts until one side is finished."
    )
    form.say(f"It must pass a check to go in. {fight}")
    targets.warn_if_leaderless(form, now.unit)
    return Declare(action=action)


def _errand(key: str, note: str, nobody: str, wanted: Callable[[Unit, Unit], bool]) -> Choice:
    """Return an action that takes a unit into contact with another."""

    def options(now: Situation) -> Sequence[Option[tuple[Unit, Path]]]:
        return now.contacts(
            lambda other: (
                not (now.unit.hull or other.hull or now.unit.robotic) and wanted(now.unit, other)
            )
        )

    def ask(form: Form, now: Situation) -> Step:
        other, path = form.one(Question("target", "Target", "Whom?"), options(now))
        action = Action(unit=now.unit.id, path=path, meets=other.id)
        form.say(wording.action(now.view, action), *wording.plan(now.unit, path))
        return declare(form, now, action)

    return Choice(key, key.capitalize(), note, lambda now: now.unless(options(now), nobody), ask)


def _can_collect(unit: Unit, other: Unit) -> bool:
    willing = other.side == unit.side or (other.unaligned and sight.aware_of(unit, other))
    return willing and not other.fighters


def _can_capture(unit: Unit, other: Unit) -> bool:
    helpless = other.side != unit.side and not (other.fighters or other.unaligned)
    return helpless and sight.aware_of(unit, other)


def _can_join(unit: Unit, other: Unit) -> bool:
    alone = len(unit.fighters) == 1 and (unit.leader or unit.fighters[0].role == "medic")
    mentors = unit.leader is not None and other.irregular
    welcome = other.side == unit.side and (other.irregular == unit.irregular or mentors)
    return bool(alone and welcome and other.fighters and not other.hidden)


def _leave(form: Form, now: Situation) -> Step:
    edge, path = form.one(Question("to", "Edge", "By which edge?"), now.exits)
    action = Action(unit=now.unit.id, path=path, leaves=edge)
    form.say(wording.action(now.view, action), *wording.plan(now.unit, path))
    return declare(form, now, action)


def _no_overwatch(now: Situation) -> Refused | None:
    return (
        now.unless(now.view.phase == "action", "needs the initiative for Overwatch")
        or now.unless(standing.can_watch(now.unit), "is not trained for Overwatch")
        or now.unless(not now.view.under_way, "had to go on Overwatch before any unit activated")
    )


def _overwatch(form: Form, now: Situation) -> Step:
    form.say(f"{now.unit.label} goes on Overwatch, instead of activating.")
    return GoOnOverwatch(unit=now.unit.id)


def _hold(form: Form, now: Situation) -> Step:
    unit = now.unit
    scouted = marks.has(unit, "indigenous-scout")
    reach = "at any range" if scouted else f'within {hiding.spotting_range(unit)}"'
    form.say(f"{unit.label} holds, and searches for hidden enemies {reach}.")
    targets.warn_if_leaderless(form, now.unit)
    return HoldPosition(unit=unit.id, ambush=ask_ambush(form, unit) if unit.hidden else "early")


def _no_hiding(now: Situation) -> Refused | None:
    watchers = wording.labels(now.view, [u.id for u in hiding.watchers(now.view, now.unit)])
    blends = hiding.blends_in(now.unit)
    return (
        now.unless(not now.unit.hidden or (blends and now.unit.spotted_by), "is hidden already")
        or now.unless(
            not (now.unit.hull or now.unit.clings_to), "can be hidden only from the start"
        )
        or now.unless(blends or not watchers, f"cannot hide in sight of {watchers}")
    )


def _hide(form: Form, now: Situation) -> Step:
    form.say(f"{now.unit.label} tries to hide.")
    targets.warn_if_leaderless(form, now.unit)
    return Hide(unit=now.unit.id, ambush=ask_ambush(form, now.unit))


def _no_split(now: Situation) -> Refused | None:
    divisible = len(now.unit.fighters) > 1 and custody.can_detach(now.view, now.unit)
    divisible = divisible and not (now.unit.hull or now.unit.clings_to)
    return now.unless(divisible, "cannot be split any further") or now.unless(
        not now.unit.hidden, "cannot split while it is hidden"
    )


def _split(form: Form, now: Situation) -> Step:
    unit = now.unit
    question = Question("figures", "Figures", "Who goes with the new element?")
    figures = form.several(question, targets.roster(unit.fighters), 1, len(unit.fighters) - 1)
    question = Question("name", "Name", "What is it called?", preset=True)
    name = form.text(question, figures[0].name[:_LONGEST_NAME], _LONGEST_NAME)
    elements = [Option("new", "The new element", True), Option("rest", "The rest", False)]
    rest = [figure for figure in unit.fighters if figure not in figures]
    alike = all(figure.robot for figure in figures) == all(figure.robot for figure in rest)
    question = Question("acts", "Acts", "Which acts this turn?", preset=True)
    acts = form.one(question, elements) if alike else True
    form.say(f"{unit.label} splits off {wording.named(figures)} as {name}.")
    who = f"Only {name if acts else unit.name}" if alike else "Both"
    form.say(f"{who} may then activate this turn.")
    targets.warn_if_leaderless(form, now.unit)
    return Split(unit=unit.id, figures=tuple(f.id for f in figures), name=name, element_acts=acts)


def _care(form: Form, now: Situation) -> Step:
    # With a way to do nothing, abandoning is never the only answer, which would be taken unasked.
    options: list[Option[Tend | None]] = [*care_options(now.view, now.unit), _KEEP_THEM]
    deed = form.one(Question("care", "Care", "What does it do?", _KEEP_THEM.key), options)
    form.say(deed.told(now.view) if deed else f"{now.unit.label} keeps everyone with it.")
    return deed or CarryOn()


CHOICES = (
    tasks.WORK,
    *move_and_fire.CHOICES,
    *flying.CHOICES,
    facing.PIVOT,
    calls.CALL,
    *drills.CHOICES,
    *errands.CHOICES,
    slipping.SLIP,
    *mobs.CHOICES,
    _errand(
        "collect",
        "Take civilians or fallen friends with it",
        "has no one in reach to collect",
        _can_collect,
    ),
    _errand(
        "capture",
        "Take helpless enemies prisoner",
        "has no one in reach to capture",
        _can_capture,
    ),
    Choice(
        "leave",
        "Leave the table",
        "It does not come back",
        lambda now: now.stuck or now.unless(now.exits, "has no way off the table in reach"),
        _leave,
        ("exit",),
    ),
    Choice(
        "charge",
        "Charge",
        "Close assault",
        lambda now: (
            standing.cannot_move(now.unit)
            or now.unless(not now.unit.turn.recovering, "is recovering from being Shaken")
            or now.unless(
                now.contacts(lambda other: _can_be_charged(now, other)), "has no enemy in reach"
            )
        ),
        _charge,
        ("assault",),
    ),
    Choice("overwatch", "Overwatch", "Fire first at units that react", _no_overwatch, _overwatch),
    Choice(
        "hold",
        "Hold",
        "Stay put, and look for any hidden enemy",
        lambda now: None,
        _hold,
        ("search", "spot"),
    ),
    Choice("hide", "Hide", "Vanish from the enemy's board", _no_hiding, _hide),
    _errand("join", "Attach to another unit", "is not a lone leader near a friend", _can_join),
    Choice("split", "Split", "Divide into two elements", _no_split, _split, at_once=True),
    Choice(
        "care",
        "Wounded and prisoners",
        "Costs no activation",
        lambda now: now.unless(care_options(now.view, now.unit), "has no one to see to"),
        _care,
        ("first aid",),
        free=True,
        at_once=True,
    ),
)
