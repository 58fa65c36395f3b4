"""Sorting what a unit has coming into what simply happens and what its owner decides."""

from collections.abc import Iterable, Mapping
from typing import Literal

from campaign.referee.step import Play, Step
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.rules.damage import Harm
from campaign.systems.forge_of_war.steps.hits import TakeHits, report
from campaign.systems.forge_of_war.steps.hulls import TakeDamage, wreck
from campaign.systems.forge_of_war.steps.transport import Stricken


class Suffer(Step[Battle]):
    """A unit takes what is coming to it, perhaps from an enemy."""

    kind: Literal["suffer"] = "suffer"
    unit: str
    harm: Harm
    by: str | None = None

    def run(self, play: Play[Battle]) -> None:
        unit, harm = play.state.unit(self.unit), self.harm
        if unit.fate:
            return
        if riders := play.state.passengers(unit):
            threat = play.state.unit(self.by).position if self.by else None
            was_mobile = not unit.immobilized
            play.then(*(Stricken(unit=u.id, threat=threat, was_mobile=was_mobile) for u in riders))
        if harm.destroyed:
            wreck(play, unit, self.by)
            return
        unit.markers += harm.sniped
        markers = min(harm.light, unit.room)
        unit.markers += markers
        if taken := markers + harm.sniped:
            report(play, unit, taken, 0, 0)
        over = harm.light - markers
        if unit.vehicle and harm.moderate + over:
            left = harm.moderate + over
            play.then(TakeDamage(side=unit.side, unit=unit.id, results=left, by=self.by))
        elif harm.hits + over:
            play.then(TakeHits(side=unit.side, unit=unit.id, hits=harm.hits + over, by=self.by))


def suffering(harms: Mapping[str, Harm], by: str | None) -> Iterable[Suffer]:
    """Return the steps in which some units take their harm."""
    return [Suffer(unit=unit, harm=harm, by=by) for unit, harm in harms.items() if harm]
