"""What machines and crews do as a turn begins, and what dumb bots do unbidden."""

import math
from collections import Counter
from typing import Literal

from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Action
from campaign.systems.tomorrows_war.procedures import (
    airlift,
    bombarding,
    crewing,
    hindrances,
    networking,
    swarming,
)
from campaign.systems.tomorrows_war.rules import net, refuge, sight, standing
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.steps.chain import Declare
from campaign.table.paths import Path

#: How far an escort lets its charge get from it.
_LEASH = 6.0


class Overture(Step):
    """Whatever was set going last turn comes to pass: jamming, assaults, aircraft and drones."""

    kind: Literal["overture"] = "overture"

    def run(self, play: Play) -> None:
        battle = play.state
        networking.renew(play)
        for unit in battle.on_table:
            if unit.clings_to:
                swarming.go_on(play, unit)
            if "gathering" in unit.marks:
                unit.turn.activated = True
            if "bogged" in unit.marks and hindrances.passes(
                play, unit, "gets free", "is still bogged"
            ):
                marks.remove(unit, "bogged")
        for index, side in enumerate(battle.sides):
            inbound, side.backing.inbound = side.backing.inbound, []
            for strike in inbound if "gale" not in side.marks else ():
                bombarding.deliver(play, index, strike)
        for unit in battle.on_table:
            if unit.hull and unit.hull.mobility == "vtol" and unit.fighters:
                airlift.move_on(play, unit)
        networking.sweep(play)


def take_posts(play: Play) -> None:
    """Open the hatches that are to be open, and put each machine on duty or under control."""
    battle = play.state
    worked: Counter[str] = Counter()
    for unit in (unit for unit in battle.on_table if unit.fighters):
        if battle.stance(unit).hatch == "open" and crewing.can_unbutton(unit):
            crewing.unbutton(play, unit)
        operator, dumb = battle.find(unit.operator or ""), marks.total(unit, "dumb")
        wanted = (
            battle.stance(unit).bots == "controlled" if dumb else marks.has(unit, "remote-control")
        )
        if operator and wanted and worked[operator.id] < (_hands(battle, operator) if dumb else 1):
            worked[operator.id] += 1
            unit.turn.driven_at = operator.quality
            operator.turn.rooted |= bool(dumb)
            if not operator.aboard:
                marks.give(operator, "operating")
        elif dumb:
            unit.turn.activated = unit.turn.overwatch = True
            marks.add(unit, "on-duty")


def next_rounds(battle: Battle) -> Step | None:
    """Return the move of a bot on duty that has yet to make it, as its side's phase ends."""
    for unit in battle.fighting(battle.active):
        if "on-duty" in unit.marks and "duty" not in unit.turn.tried:
            unit.turn.tried += ("duty",)
            view = views.view(battle, unit.side)
            if not standing.cannot_move(unit) and (path := _rounds(view, unit)):
                if unit.beat and math.dist(path[-1], unit.beat[0]) <= 1:
                    unit.beat = (*unit.beat[1:], unit.beat[0])
                return Declare(action=Action(unit=unit.id, path=path))
    return None


def _hands(battle: Battle, operator: Unit) -> int:
    """Return how many bots a unit can work: two with a technician, and one through a Grid."""
    if not operator.fighters:
        return 0
    return 2 if marks.has(operator, "technician") else bool(net.link(battle, operator))


def _rounds(view: Battle, unit: Unit) -> Path | None:
    """Return an escort's move after its charge, or a patrol's along its beat or into cover."""
    reach, charge = Reach(view, unit), view.find(unit.operator or "")
    if marks.has(unit, "escort-bot") and charge:
        charge = view.find(charge.aboard or "") or charge
        behind = charge.position and unit.range_to(charge) - _LEASH / 2
        return (
            reach.toward(charge.at, min(behind, reach.limit))
            if behind and behind > _LEASH / 2
            else None
        )
    if not (marks.has(unit, "patrol-bot") and unit.beat):
        return None
    seen = [
        e
        for e in view.fighting(1 - unit.side)
        if sight.aware_of(unit, e) and sight.sees(view.ground, unit, e)
    ]
    if not seen:
        return reach.toward(unit.beat[0], reach.tactical)
    threat = min(seen, key=unit.range_to).at
    return (
        None
        if refuge.covered(view, unit, threat)
        else next(iter(refuge.covers(reach, threat)), None)
    )
