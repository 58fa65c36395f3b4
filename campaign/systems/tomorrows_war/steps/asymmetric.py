"""The actions of an asymmetric battle: dispersing and swaying mobs, and slipping away."""

import math
from collections.abc import Sequence
from typing import Literal

from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks, views, wording
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Action, Chain, Sway
from campaign.systems.tomorrows_war.pickers.places import Planner
from campaign.systems.tomorrows_war.pickers.targets import warn_if_leaderless
from campaign.systems.tomorrows_war.populace import Mob
from campaign.systems.tomorrows_war.procedures import (
    crowds,
    custody,
    irregulars,
    moving,
    networking,
    spotting,
)
from campaign.systems.tomorrows_war.rules import cover, hiding, movement, net, standing
from campaign.systems.tomorrows_war.rules.checks import quality
from campaign.systems.tomorrows_war.rules.crowds import EARSHOT, dispersal, reach_of, within
from campaign.systems.tomorrows_war.rules.irregulars import Shadows
from campaign.systems.tomorrows_war.steps.assault import ReceiveCharge, launch
from campaign.systems.tomorrows_war.steps.chain import Finish
from campaign.systems.tomorrows_war.steps.choice import Choice, Situation, declare
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import Path
from campaign.text import inches, quoted


class Disperse(Step):
    """A unit spends its whole turn on a mob."""

    kind: Literal["disperse"] = "disperse"
    unit: str
    mob: str

    def run(self, play: Play) -> None:
        battle = play.state
        unit, mob = battle.unit(self.unit), crowds.find(battle, self.mob)
        unit.turn.activated = unit.turn.outdrawn = battle.under_way = True
        spotting.reveal(play, unit)
        if mob:
            crowds.disperse(play, unit, mob)


class SlipAway(Step):
    """A unit that is out of contact goes anywhere that it can reach unseen."""

    kind: Literal["slip-away"] = "slip-away"
    unit: str
    to: Point

    def run(self, play: Play) -> None:
        battle, unit = play.state, play.state.unit(self.unit)
        unit.turn.activated = battle.under_way = True
        if not irregulars.rouse(play, unit):
            return
        if not networking.masked(play, unit):
            unit.turn.activated = False  # It may still make an ordinary move.
            unit.turn.tried += ("slip",)
        else:
            start = unit.at
            moving.set_off(unit, (start, start))
            custody.stand(battle, unit, self.to)
            unit.spotted_by = ()
            text = f"{unit.label} slips away to {places.describe(battle.table, unit.at)}."
            arrows = wording.trail(unit, (start, unit.at))
            play.tell("move", text, to=views.audience(battle, unit), arrows=arrows, unit=unit.id)


class Storm(Step):
    """A band that has come on beside the unit at its Hot Spot charges it."""

    kind: Literal["storm"] = "storm"
    unit: str

    def run(self, play: Play) -> None:
        battle, unit = play.state, play.state.unit(self.unit)
        enemy, unit.turn.storms = battle.able(unit.turn.storms or ""), None
        reach = movement.Reach(views.view(battle, unit.side), unit)
        path = enemy and unit.fighters and reach.to_contact(enemy)
        if not (enemy and path and irregulars.rouse(play, unit)):
            return
        action = Action(unit=unit.id, path=path, charges=enemy.id)
        unit.turn.activated = unit.turn.reacted = True
        play.tell("action", wording.action(battle, action), unit=unit.id)
        if assault := launch(play, unit, enemy, path):
            battle.chain = Chain(action=action, path=path, end=paths.length(path), assault=assault)
            play.then(ReceiveCharge(), Finish())


def _within_earshot(now: Situation) -> list[Option[Mob]]:
    view, unit = now.view, now.unit
    near = [mob for mob in view.mobs if within(mob, unit, EARSHOT)]
    bonus = sum(reason.dice for reason in dispersal(view, unit)) if near else 0
    chance = (quality(unit) - view.insurgency_level + bonus) / quality(unit)
    return [Option(m.name, m.name, m, f"{max(0, min(1, chance)):.0%} to succeed") for m in near]


def _no_dispersing(now: Situation) -> Refused | None:
    unit = now.unit
    return (
        now.unless(not unit.irregular, "is Irregular, and only Regulars disperse mobs")
        or now.unless(_within_earshot(now), f"has no mob within {inches(EARSHOT)}")
        or now.unless(not (unit.turn.moved or unit.turn.fired), "has moved or fired this turn")
    )


def _disperse(form: Form, now: Situation) -> Step:
    options = _within_earshot(now)
    mob = form.one(Question("target", "Mob", "Which mob?"), options)
    form.say(f"{now.unit.label} tries to disperse {mob.name}: {options[0].note}.")
    return Disperse(unit=now.unit.id, mob=mob.name)


def _audiences(now: Situation) -> list[Option[tuple[Mob, Path]]]:
    unit = now.unit
    if not (unit.irregular and unit.leader):
        return []
    ways = ((mob, now.reach.to_contact(mob)) for mob in now.view.mobs)
    return [
        Option(mob.name, mob.name, (mob, way), _how_far(way))
        for mob, way in ways
        if way and (len(way) == 1 or not standing.cannot_move(unit))
        if _sways(now, mob, way)
    ]


def _how_far(way: Path) -> str:
    return f"{inches(paths.length(way))} away" if len(way) > 1 else "In contact"


def _sways(now: Situation, mob: Mob, way: Path) -> list[Option[movement.Reach | None]]:
    """Return what can be done with a mob: arming it takes someone to hand the weapons out."""
    unit = now.unit
    units = [unit.imagined(way[-1]) if u.id == unit.id else u for u in now.view.units]
    reach = reach_of(now.view.model_copy(update={"units": units}), mob, unit.side)
    found: list[Option[movement.Reach | None]] = []
    if len(unit.fighters) > 1:
        found.append(Option("arm", "Arm it", None, "It becomes a unit of yours"))
    if reach.can_move:
        found.append(Option("steer", "Steer it", reach, 'It moves up to 6"'))
    return found


def _sway(form: Form, now: Situation) -> Step:
    view, unit = now.view, now.unit
    mob, way = form.one(Question("target", "Mob", "Which mob?"), _audiences(now))
    reach = form.one(Question("mode", "Aim", "What is it to do?"), _sways(now, mob, way))
    question = Question("to", "Place", "Where to?")
    path = Planner(reach).ask(form, question, ask_route=False).path if reach else ()
    action = Action(unit=unit.id, path=way, sways=Sway(mob=mob.name, path=path))
    form.say(wording.action(view, action), *wording.plan(unit, way), *wording.plan(unit, path))
    level = view.insurgency_level + marks.total(unit, "persuasion")
    form.say(f"It needs less than {level} on a D6: {max(0, level - 1) / 6:.0%}.")
    return declare(form, now, action)


def _boltholes(now: Situation, shadows: Shadows) -> Sequence[Option[Point]]:
    view, unit = now.view, now.unit
    enemies = [enemy.at for enemy in view.fighting(1 - unit.side)] or [view.front(unit.side)]
    found = {
        spot.name: spot.at
        for feature, screens in zip(view.table.features, view.ground.screens, strict=True)
        if screens
        for spot in places.spots(feature, unit.at, now.reach.free, view.front(unit.side))
        if math.dist(spot.at, unit.at) > 1 and _can_slip(now, shadows, spot.at)
    }
    gaps = {name: min(math.dist(at, enemy) for enemy in enemies) for name, at in found.items()}
    options = []
    for name in sorted(found, key=gaps.__getitem__):
        shelter = cover.surroundings(view.ground, unit, found[name])[0]
        note = f"{grid.reference(found[name])}: {shelter}, {inches(gaps[name])} from the enemy"
        options.append(Option(name, name, found[name], note))
    return options


def _can_slip(now: Situation, shadows: Shadows, at: Point) -> bool:
    view, unit = now.view, now.unit
    fits = movement.has_room(view, unit, at) and not movement.off_limits(view, unit, at)
    return fits and shadows.hold(at)


def _no_slipping(now: Situation) -> Refused | None:
    view, unit = now.view, now.unit
    return (
        now.unless("out-of-contact" in unit.traits, "has no Out of Contact Movement")
        or now.unless(view.phase == "end", "can slip away only in the End Phase")
        or standing.cannot_move(unit)
        or now.unless(not (unit.hull or _tracked(view, unit)), "is being tracked")
        or now.unless(not hiding.watchers(view, unit), "is in sight of the enemy")
        or now.unless(_boltholes(now, Shadows(view, unit)), "has nowhere to slip away to")
    )


def _tracked(view: Battle, unit: Unit) -> bool:
    """Return whether drones, an animal's nose or a Grid with no rival is on a unit's trail."""
    enemy = 1 - unit.side
    noses = (e for e in view.fighting(enemy) if hiding.has_a_nose(e))
    watched = net.strength(view, enemy) and not net.link(view, unit)
    smelled = any(unit.range_to(nose) <= hiding.SCENT for nose in noses)
    return bool(net.drones(view, enemy) or watched or smelled or "slip" in unit.turn.tried)


def _slip(form: Form, now: Situation) -> Step:
    view, unit, shadows = now.view, now.unit, Shadows(now.view, now.unit)

    def read(text: str) -> Option[Point]:
        at = places.read(text, view.table, unit.at, now.reach.free, view.front(unit.side))[-1]
        if not _can_slip(now, shadows, at):
            cause = f"{unit.label} cannot get to {quoted(text)} unseen, or has no room there."
            raise Refused(cause, "Choose a place that no enemy can see, nor see the way to.")
        return Option(text, places.describe(view.table, at), at)

    question = Question("to", "Place", "Where to?")
    to = form.place(question, _boltholes(now, shadows), read, "a square (M14) or a feature (Mill)")
    text = f"{unit.label} slips away to {places.describe(view.table, to)}."
    form.say(text, *wording.plan(unit, (unit.at, to)))
    warn_if_leaderless(form, unit)
    return SlipAway(unit=unit.id, to=to)


CHOICES = (
    Choice(
        "slip",
        "Slip away",
        "Any distance, so long as no enemy can see",
        _no_slipping,
        _slip,
        ("out of contact",),
    ),
    Choice(
        "sway",
        "Sway a mob",
        "Arm it, or steer it",
        lambda now: now.unless(_audiences(now), "has no popular leader in reach of a mob"),
        _sway,
    ),
    Choice(
        "disperse", "Disperse a mob", "It does nothing else this turn", _no_dispersing, _disperse
    ),
)
