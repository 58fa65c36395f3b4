"""Out of Contact Movement."""

import math
from collections.abc import Sequence
from typing import Literal

from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import views, wording
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.pickers.targets import warn_if_leaderless
from campaign.systems.tomorrows_war.procedures import custody, irregulars, moving, networking
from campaign.systems.tomorrows_war.rules import cover, hiding, movement, net, standing
from campaign.systems.tomorrows_war.rules.irregulars import Shadows
from campaign.systems.tomorrows_war.steps.choice import Choice, Situation
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.text import inches, quoted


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


SLIP = Choice(
    "slip",
    "Slip away",
    "Any distance, so long as no enemy can see",
    _no_slipping,
    _slip,
    ("out of contact",),
)
