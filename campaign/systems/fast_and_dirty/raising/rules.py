"""What a rolled force brings to the table, and the check of a force against its budget."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from pydantic import ValidationError

from campaign.referee.step import Play
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Aiming, Casualty, Initiative
from campaign.systems.fast_and_dirty.hooks import Rule, rule, trait
from campaign.systems.fast_and_dirty.raising import basic, prices
from campaign.systems.fast_and_dirty.raising.parade import parade
from campaign.systems.fast_and_dirty.raising.platoon import stepped
from campaign.systems.fast_and_dirty.ratings import RESOLVES
from campaign.systems.fast_and_dirty.special.keys import STAND_IN
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.systems.fast_and_dirty.weapons import WEAPONS
from campaign.text import quoted, strong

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
        play.tell("intel", f"That 1 costs {battle.sides[side].name} the Improved Intel.")
    return void


def _learn_resolve(play: Play[Battle], case: Casualty) -> None:
    """The roll is moved by as many levels as the unit has been moved from Steady."""
    if (unit := case.unit).unknown_resolve:
        [face], shift = d6(play), RESOLVES.index(unit.resolve) - RESOLVES.index("steady")
        unit.resolve = stepped(RESOLVES, basic.RESOLVE[face - 1], shift)
        unit.unknown_resolve, rolled = False, f"{face}" + f" ({shift:+} in level)" * bool(shift)
        text = f"{unit.label} rolls {rolled} for its Resolve → {strong(unit.resolve.capitalize())}."
        play.tell("resolve", text, to=play.state.audience(unit), unit=unit.id)


def muster(plan: "Scenario", battle: Battle) -> None:
    """Note the sides that have Improved Intel, and the weapons of forces yet to be chosen."""
    changed = (weapon.model_dump(mode="json", exclude_unset=True) for weapon in plan.weapons)
    battle.armoury = tuple(changed) * plan.choose_forces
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


def check_choice(plan: "Scenario") -> Iterator[Refused]:
    """Yield whatever would keep the sides from fielding forces of their own choice."""
    if not plan.choose_forces:
        return
    for side in plan.sides:
        if [spec.name for spec in side.units] != [STAND_IN] or side.budget:
            fix = "Leave out its units, force and budget, or else choose_forces."
            yield Refused(f"{side.name} is to choose its force.", fix)
    if plan.options.atmosphere == "vacuum":
        yield Refused("A chosen force has no suits for a vacuum.", "List the forces instead.")
    for weapon in plan.armoury.values():
        if (kind := WEAPONS.get(weapon.name, weapon).kind) != weapon.kind:
            cause = f"A chosen force may carry {quoted(weapon.name)} as a {kind} weapon."
            yield Refused(cause, "Leave its kind as it is.")
    for name in plan.house.exceptional_traits:
        squad = {"units": [{"name": "Squad", "quality": "elite", "traits": [name]}]}
        try:
            parade(type(plan), [squad, squad], plan.house)
        except ValidationError:
            cause = f"In house.exceptional_traits: {quoted(name)} is not a trait for any squad."
            yield Refused(cause, "Name one such as Brave.")


RULES = (
    trait(basic.CLOSE_ORDER, 'Its coherency is 2".', points.COHERENCY.becomes(2)),
    _ranged("Longer Range", 1, "higher"),
    _ranged("Shorter Range", -1, "lower"),
    rule(
        "Improved Intel",
        points.INITIATIVE.add(1, lambda case: case.unit.side in case.battle.intel),
        points.INITIATIVE_VOID.change(_lose_intel),
    ),
    rule("Unknown Resolve", points.FELLED.does(_learn_resolve)),
)
