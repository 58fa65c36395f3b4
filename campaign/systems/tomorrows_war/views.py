"""What each side knows. This is the only filter between the true battle and a player."""

from campaign.referee.event import Audience
from campaign.systems.tomorrows_war.battle import Battle, Deck, Side
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Chain
from campaign.systems.tomorrows_war.plans import Plan
from campaign.systems.tomorrows_war.support import Backing

#: What only a side itself knows of its force, as everyone else sees it.
_BLANKS: dict[str, object] = {
    "standing": {},
    "delegated": (),
    "plan": Plan(),
    "hand": [],
    "plan_b": [],
    "peek": [],
    "opening_card": False,
    "mission": None,
    "momentum": 0,
    "reserves": [],
}


def view(battle: Battle, side: int | None) -> Battle:
    """Return the battle as a side knows it, or with None as everyone does. It is not for change."""
    units = [_as_known(battle, unit, side) for unit in battle.units if _known(battle, unit, side)]
    sides = [_force(battle, index, side) for index in (0, 1)]
    known = {"units": units, "sides": sides, "deck": battle.deck and Deck(), "deeds": {}}
    return battle.model_copy(
        update=known | {"landscape": battle.landscape, "chain": _chain(battle, side)}
    )


def audience(battle: Battle, unit: Unit) -> Audience:
    """Return who may be told of what a unit does."""
    return "all" if _known(battle, unit, None) else unit.side


def _chain(battle: Battle, side: int | None) -> Chain | None:
    """Leave out the way that a Stealthy actor came, for all but its own side."""
    chain = battle.chain
    secret = chain and chain.crept and side != battle.active
    return chain.model_copy(update={"crept": ()}) if chain and secret else chain


def _known(battle: Battle, unit: Unit, side: int | None) -> bool:
    if unit.side == side:
        return True
    if unit.aboard:
        return _known(battle, battle.unit(unit.aboard), side)
    return unit.position is not None and (
        not unit.hidden or unit.tracked or bool(_spotters(battle, unit, side))
    )


def _spotters(battle: Battle, unit: Unit, side: int | None) -> tuple[str, ...]:
    """Return who has spotted a unit. Only its own side knows what a hidden unit has seen."""
    spotters = (battle.find(spotter) for spotter in unit.spotted_by)
    return tuple(s.id for s in spotters if s and (s.side == side or not s.hidden))


def _force(battle: Battle, index: int, side: int | None) -> Side:
    in_hiding = any(unit.hidden for unit in battle.force(index))
    force = battle.sides[index].model_copy(update={"in_hiding": in_hiding})
    if index == side:
        return force
    zone = None if battle.scored_by == "missions" else force.zone  # It would name the mission.
    return force.model_copy(update={**_BLANKS, "zone": zone, "backing": _uncalled(force.backing)})


def _uncalled(backing: Backing) -> Backing:
    """Leave out who called each strike, since it may be a hidden unit."""
    inbound = [strike.model_copy(update={"caller": ""}) for strike in backing.inbound]
    return backing.model_copy(update={"inbound": inbound}) if inbound else backing


def _as_known(battle: Battle, unit: Unit, side: int | None) -> Unit:
    if not (unit.hidden or unit.standing or unit.beat or unit.ambush != "early"):
        return unit
    orders = {} if unit.side == side else {"ambush": "early", "standing": {}, "beat": ()}
    return unit.model_copy(update={"spotted_by": _spotters(battle, unit, side), **orders})
