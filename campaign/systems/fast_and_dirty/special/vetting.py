"""What can be wrong with the keys that the special rules give a unit."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.special.civilians import NON_COMBATANT
from campaign.systems.fast_and_dirty.special.snipers import SNIPER
from campaign.systems.fast_and_dirty.specs import UnitSpec
from campaign.systems.fast_and_dirty.vetting import Fault, has
from campaign.text import quoted

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

_FOR_TROOPS = ("hidden", "drop", "charges", "skill", "aptitude", "sentry", "unknown_resolve")


def check(plan: "Scenario") -> Iterator[Refused]:
    """Yield each unit whose keys do not go together."""
    for spec in plan.units:
        for cause, fix in _faults(plan, spec):
            yield Refused(f"{quoted(spec.name)} {cause}.", fix)
        if not all(map(plan.table.holds, spec.decoys)):
            yield plan.table.off_the_table(f"A decoy of {quoted(spec.name)}")


def _faults(plan: "Scenario", spec: UnitSpec) -> Iterator[Fault]:
    single, elsewhere = spec.troopers == 1 and not spec.heavy, spec.aboard or spec.joins
    for key in (key for key in _FOR_TROOPS if spec.vehicle and getattr(spec, key)):
        yield f"is a vehicle, so has no use for {key}", "Leave that out."
    faults = (
        (spec.hidden and not plan.options.hiding, "starts in hiding", "Set the option hiding."),
        (
            spec.hidden and (elsewhere or spec.arrives or spec.drop or spec.sentry),
            "cannot start in hiding",
            "Only infantry that start on the table by themselves can.",
        ),
        (
            spec.hidden and has(spec, "Obvious Target"),
            "is an Obvious Target",
            "It cannot be hidden.",
        ),
        (spec.decoys and not spec.hidden, "has decoys, but is not in hiding", "Set hidden."),
        (spec.drop and (spec.at or elsewhere), "drops", "Leave out at, aboard and joins."),
        (
            spec.charges and not plan.demolitions,
            "has nothing to demolish",
            "List some demolitions.",
        ),
        (spec.aptitude and not single, "is a psionic, so is one figure", "Give it size 1."),
        (has(spec, SNIPER) and not single, "is a sniper, so is one figure", "Give it size 1."),
        (has(spec, SNIPER) and spec.joins, "is a sniper, who joins no unit", "Leave out joins."),
        (
            spec.point_defence and not spec.sentry,
            "is point defence with no AI",
            "Give it a sentry.",
        ),
        (
            spec.sentry and (spec.troopers or elsewhere or spec.drop),
            "is a sentry gun, so is a heavy weapon that stands alone",
            "Give it a heavy weapon and a place, and no size.",
        ),
        (
            has(spec, NON_COMBATANT) and (spec.support or spec.heavy or spec.sentry),
            "are non-combatants",
            "Leave out their weapons.",
        ),
    )
    yield from ((cause, fix) for applies, cause, fix in faults if applies)
