"""The core rules, put together with every trait and advanced rule."""

from typing import TYPE_CHECKING, ClassVar

from campaign import names
from campaign.kit.ground import AIR
from campaign.kit.topics import Topics
from campaign.systems.fast_and_dirty import topics
from campaign.systems.fast_and_dirty.advanced import (
    cards,
    characters,
    command,
    fire,
    going,
    heart,
    later,
    opportunity,
    reactions,
    sequence,
    worlds,
    wounded,
)
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.country import AFLOAT
from campaign.systems.fast_and_dirty.hooks import Rulebook
from campaign.systems.fast_and_dirty.special import index
from campaign.systems.fast_and_dirty.traits import (
    fighting,
    fittings,
    frenzy,
    hardiness,
    jumping,
    leaders,
    motion,
    nerve,
    personalities,
    vehicles,
)

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

RULES = Rulebook(
    *(*sequence.RULES, *cards.RULES, *opportunity.RULES, *heart.RULES, *going.RULES, *fire.RULES),
    *(*characters.RULES, *command.RULES, *wounded.RULES),
    *(*fighting.TRAITS, *hardiness.TRAITS, *nerve.TRAITS, *frenzy.TRAITS, *motion.TRAITS),
    *(*jumping.TRAITS, *leaders.TRAITS, *personalities.TRAITS, *vehicles.TRAITS, *fittings.TRAITS),
    *index.RULES,
    *later.RULES,
    # Night comes last, as it caps whatever range the others have given.
    *worlds.RULES,
)
_TOPICS = {
    key: topic
    for module in (
        topics,
        sequence,
        cards,
        reactions,
        command,
        opportunity,
        wounded,
        motion,
        leaders,
        personalities,
        fittings,
        index,
    )
    for key, topic in module.TOPICS.items()
}

#: The steps that the advanced rules and the traits add.
Steps = (
    sequence.Lull
    | sequence.Withdraw
    | sequence.Regroup
    | reactions.Inspire
    | reactions.React
    | opportunity.Opportunity
    | opportunity.HoldBack
    | going.Bog
    | characters.Join
    | characters.Detach
    | command.Balk
    | wounded.Aid
    | wounded.Part
    | motion.Evade
    | motion.Infiltrate
    | leaders.CallOn
    | personalities.Jam
    | personalities.TrustLuck
    | fittings.Canister
    | fittings.Trample
    | fittings.Evacuate
)


class WholeBattle(Battle):
    """A battle as it is played and saved."""

    rules: ClassVar[Rulebook] = RULES
    topics: ClassVar[Topics] = _TOPICS


def _fit_out(plan: "Scenario", battle: Battle) -> None:
    """Apply whatever changes a unit for good, and name its partners by their numbers."""
    ids = {(unit.side, names.fold(unit.name)): unit.id for unit in battle.units}
    for spec, unit in zip(plan.units, battle.units, strict=True):
        unit.partners = tuple(ids[unit.side, names.fold(name)] for name in spec.partners)
        if "Flyer" in unit.traits:
            unit.footing = AIR
        if "Amphibious" in unit.traits and unit.footing != AIR:
            unit.footing += AFLOAT
        if plan.options.atmosphere == "vacuum":
            unit.weapons = {name: worlds.airless(arm) for name, arm in unit.weapons.items()}
        if unit.hull and "Urban Warfare" in unit.traits:
            unit.hull.armour = dict.fromkeys(unit.hull.armour, unit.hull.armour["front"])


def _attach(plan: "Scenario", battle: Battle) -> None:
    """This comes last, as it takes units out of the battle's list."""
    units = {(unit.side, names.fold(unit.name)): unit for unit in battle.units}
    for side, force in enumerate(plan.sides):
        for spec in (spec for spec in force.units if spec.joins):
            one, host = (units[side, names.fold(name or "")] for name in (spec.name, spec.joins))
            characters.attach(battle, one, host)


MUSTERS = (_fit_out, *index.MUSTERS, _attach)
