"""The actions of vehicles, riders and specialists that no one may react to."""

from collections.abc import Callable
from typing import Literal

from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.pickers import targets
from campaign.systems.tomorrows_war.procedures import (
    calling,
    carriage,
    crewing,
    irregulars,
    sniping,
    tempers,
)
from campaign.systems.tomorrows_war.rules import aiming, hiding, sight
from campaign.systems.tomorrows_war.rules.shot import optimum_range, reach
from campaign.systems.tomorrows_war.steps.choice import Choice, Situation
from campaign.systems.tomorrows_war.support import Strike
from campaign.text import counted, listed


class Drill(Step):
    """A unit does one of some small things, to or with any `others`."""

    kind: Literal["drill"] = "drill"
    unit: str
    drill: Literal[
        "unload", "unbutton", "smoke", "lob", "dismount", "jam", "snipe", "call", "rampage"
    ]
    others: tuple[str, ...] = ()
    strike: Strike | None = None

    def run(self, play: Play) -> None:
        battle = play.state
        unit, others = battle.unit(self.unit), [battle.unit(other) for other in self.others]
        if self.drill in ("lob", "jam", "snipe", "call"):
            unit.turn.activated = battle.under_way = True
            if not irregulars.rouse(play, unit):
                return
        match self.drill:
            case "unload":
                for passenger in others:
                    carriage.unload(play, passenger, unit)
            case "unbutton":
                crewing.unbutton(play, unit)
            case "smoke":
                crewing.lay_smoke(play, unit, others[0])
            case "lob":
                crewing.lay_smoke(play, unit, others[0])
                unit.turn.volleys, unit.turn.fired = unit.turn.volleys + 1, True
            case "dismount":
                crewing.dismount(unit)
                play.tell("saddle", f"{unit.label} dismounts.", to=views.audience(battle, unit))
            case "jam":
                marks.add(unit, "jamming")
                play.tell(
                    "grid", f"{unit.label} sets about jamming.", to=views.audience(battle, unit)
                )
            case "snipe":
                sniping.snipe(play, unit, others[0])
            case "call" if self.strike:
                calling.request(play, unit, self.strike)
            case "rampage":
                tempers.rampage(play, unit)


def _ready_to_get_out(now: Situation) -> list[Unit]:
    aboard = now.view.passengers(now.unit)
    return [u for u in aboard if not (u.turn.moved or u.turn.activated or u.turn.fired)]


def _unload(form: Form, now: Situation) -> Step:
    aboard = _ready_to_get_out(now)
    options = [Option(u.id, u.label, u, counted(len(u.figures), "figure"), u.names) for u in aboard]
    question = Question(
        "passengers", "Who gets out", "Who gets out?", "+".join(u.id for u in aboard), True
    )
    chosen = form.several(question, options, least=1)
    who = listed(unit.label for unit in chosen)
    form.say(f"{now.unit.label} unloads {who}, and cannot then move this turn.")
    form.say("They can be activated, but cannot run, and their fire can only suppress.")
    return Drill(unit=now.unit.id, drill="unload", others=tuple(unit.id for unit in chosen))


def _no_unloading(now: Situation) -> Refused | None:
    aboard, unit = now.view.passengers(now.unit), now.unit
    return (
        now.unless(aboard, "has no passengers")
        or now.unless(not marks.total(unit, "airborne"), "is in the air")
        or now.unless(not unit.turn.moved, "has moved, and cannot unload until the next turn")
        or now.unless(_ready_to_get_out(now), "has only passengers who have acted in this turn")
    )


def _screened(now: Situation) -> list[Option[Unit]]:
    unit = now.unit
    near = [] if unit.vehicle else [f for f in now.view.fighting(unit.side) if f.id != unit.id]
    near = [f for f in near if not f.hidden and unit.range_to(f) <= optimum_range(unit)]
    return [
        Option(u.id, u.label, u, "", u.names) for u in (unit, *near) if "in-smoke" not in u.marks
    ]


def _smoke(form: Form, now: Situation) -> Step:
    friend = form.one(
        Question("screens", "Screens", "Whom does it screen?", preset=True), _screened(now)
    )
    form.say(f"{now.unit.label} lays smoke for {friend.label}: {crewing.SCREENED}.")
    return Drill(unit=now.unit.id, drill="smoke", others=(friend.id,))


def _under_its_bombs(now: Situation) -> list[Option[Unit]]:
    """Return the friends whom a mortar can see, beyond its No Fire Zone."""
    view, unit = now.view, now.unit
    mortars = [f.weapon for f in unit.fighters if f.weapon and f.weapon.kind == "mortar"]
    if not mortars or unit.turn.fired or "smoke" in unit.turn.tried or aiming.silenced(unit):
        return []
    return [
        Option(friend.id, friend.label, friend, "", friend.names)
        for friend in view.fighting(unit.side)
        if not (friend.hidden or "in-smoke" in friend.marks)
        if any(reach(mortar, unit, friend)[0] <= unit.range_to(friend) for mortar in mortars)
        if sight.sees(view.ground, unit, friend)
    ]


def _lob(form: Form, now: Situation) -> Step:
    friend = form.one(Question("target", "Screens", "Whom does it screen?"), _under_its_bombs(now))
    form.say(f"{now.unit.label} fires smoke for {friend.label}: {crewing.SCREENED}.")
    return Drill(unit=now.unit.id, drill="lob", others=(friend.id,))


def _simply(
    drill: Literal["unbutton", "dismount", "jam"], text: str
) -> Callable[[Form, Situation], Step]:
    def ask(form: Form, now: Situation) -> Step:
        form.say(f"{now.unit.label} {text}")
        return Drill(unit=now.unit.id, drill=drill)

    return ask


def _no_jamming(now: Situation) -> Refused | None:
    backing, turn = now.view.sides[1 - now.unit.side].backing, now.unit.turn
    return (
        now.unless(marks.has(now.unit, "ecm"), "has no ECM")
        or now.unless(backing.grid and backing.outage != "failed", "has no Grid to jam")
        or now.unless(not (turn.moved or turn.fired), "has moved or fired in this turn")
    )


def _unsuspecting(now: Situation) -> list[Option[Unit]]:
    unit = now.unit
    found = targets.targets(now.view, unit) if marks.has(unit, "silenced") else []
    return [o for o in found if hiding.can_fire_unseen(unit, o.value) and not o.barred]


def _ask_snipe(form: Form, now: Situation) -> Step:
    target = form.one(targets.TARGET, _unsuspecting(now))
    form.say(f"{now.unit.label} fires its silenced small arms at {target.label}.")
    form.say("It stays hidden, unless its target spots it.")
    return Drill(unit=now.unit.id, drill="snipe", others=(target.id,))


CHOICES = (
    Choice(
        "unload",
        "Unload",
        "Costs its move, but no activation",
        _no_unloading,
        _unload,
        ("disembark",),
        free=True,
        at_once=True,
    ),
    Choice(
        "silent",
        "Silenced fire",
        "Fire, and stay hidden",
        lambda now: now.unless(_unsuspecting(now), "has no silenced shot from hiding"),
        _ask_snipe,
    ),
    Choice(
        "jam",
        "Jam the Grid",
        "It does nothing else this turn",
        _no_jamming,
        _simply("jam", "spends the turn on jamming the enemy's Grid."),
    ),
    Choice(
        "smoke",
        "Lay smoke",
        "Costs no activation",
        lambda now: now.unless(
            crewing.has_smoke(now.unit) and _screened(now), "has no smoke to lay"
        ),
        _smoke,
        free=True,
        at_once=True,
    ),
    Choice(
        "lob",
        "Fire smoke",
        "Screen a friend with its mortar",
        lambda now: now.unless(_under_its_bombs(now), "has no mortar, or no friend to screen"),
        _lob,
    ),
    Choice(
        "unbutton",
        "Unbutton",
        "React better, but risk the commander",
        lambda now: (
            now.unless(crewing.can_unbutton(now.unit), "has no hatch to open")
            or now.unless(
                now.view.phase == "action" and not now.view.under_way,
                "had to unbutton as the turn began",
            )
        ),
        _simply("unbutton", "tries to unbutton, which costs no activation."),
        free=True,
        at_once=True,
    ),
    Choice(
        "dismount",
        "Dismount",
        "For the rest of the battle",
        lambda now: now.unless(marks.has(now.unit, "riding"), "is not in the saddle"),
        _simply("dismount", "dismounts, which costs no activation."),
        free=True,
        at_once=True,
    ),
)
