"""What a rolled force brings to the table, and the check of a force against its budget."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from campaign.referee.step import Play
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Aiming, Casualty, Initiative
from campaign.systems.fast_and_dirty.hooks import Rule, rule, trait
from campaign.systems.fast_and_dirty.raising import basic, prices
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.text import strong

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario


def _ranged(name: str, change: int, words: str) -> Rule:
    def multiplier(case: Aiming, usual: float) -> float:
        return usual if case.weapon.kind == "heavy" else max(1, usual + change)

    text = f"The range multiplier of its basic weapons is 1 {words}."
    return trait(name, text, points.MULTIPLIER.change(multiplier))


def _lose_intel(play: Play[Battle], case: Initiative, void: bool) -> bool:
    battle = play.state
    for side in [side for side in battle.intel if case.dice[side] == 1]:
        battle.intel = tuple(other for other in battle.intel if other != side)
        play.tell("intel", f"With that 1, {battle.sides[side].name} loses its Improved Intel.")
    return void


def _learn_resolve(play: Play[Battle], case: Casualty) -> None:
    if (unit := case.unit).unknown_resolve:
        [face] = d6(play)
        unit.resolve, unit.unknown_resolve = basic.RESOLVE[face - 1], False
        text = f"{unit.label} rolls {face} for its Resolve → {strong(unit.resolve.capitalize())}."
        play.tell("resolve", text, to=play.state.audience(unit), unit=unit.id)


def muster(plan: "Scenario", battle: Battle) -> None:
    """Note the sides that have Improved Intel."""
    battle.intel = tuple(index for index, side in enumerate(plan.sides) if side.improved_intel)


def check(plan: "Scenario") -> Iterator[Refused]:
    """Yield each force that is over its budget, or that cannot be priced."""
    for side in (side for side in plan.sides if side.budget):
        spent = 0.0
        for spec in side.units:
            try:
                unit = plan.piece(spec, id="", name=spec.name, side=0)
                own = spec.cost
                spent += prices.cost(prices.bill(unit, plan.house.prices)) if own is None else own
            except Refused as refusal:
                yield refusal
        if side.budget and round(spent, 2) > side.budget:
            cause = f"{side.name} costs {spent:g} points, and its budget is {side.budget}."
            yield Refused(cause, "Field less, or raise the budget.")


RULES = (
    _ranged("Longer Range", 1, "higher"),
    _ranged("Shorter Range", -1, "lower"),
    rule(
        "Improved Intel",
        points.INITIATIVE.add(1, lambda case: case.unit.side in case.battle.intel),
        points.INITIATIVE_VOID.change(_lose_intel),
    ),
    rule("Unknown Resolve", points.FELLED.does(_learn_resolve)),
)
