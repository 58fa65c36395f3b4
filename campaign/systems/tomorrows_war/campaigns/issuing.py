"""Drawing up a turn's battle, from the pack's scenario or on a generated table."""

from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Any

from campaign.dice.stream import Dice
from campaign.referee.game import Game
from campaign.systems.tomorrows_war import muster
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.campaigns import attachments, outfitting, troops, wording
from campaign.systems.tomorrows_war.campaigns.packs import scenario_for
from campaign.systems.tomorrows_war.campaigns.roster import Insurgency
from campaign.systems.tomorrows_war.campaigns.state import Campaign, Operation
from campaign.systems.tomorrows_war.forces import Unit, majority
from campaign.systems.tomorrows_war.missions import Mission
from campaign.systems.tomorrows_war.populace import Mob
from campaign.systems.tomorrows_war.procedures import recruiting
from campaign.systems.tomorrows_war.scenario import Scenario
from campaign.systems.tomorrows_war.specs import SideSpec
from campaign.systems.tomorrows_war.steps import AnyStep, landing
from campaign.systems.tomorrows_war.steps.deploy import Deploy
from campaign.systems.tomorrows_war.steps.prelude import Prelude
from campaign.systems.tomorrows_war.steps.reconnoitre import Reconnoitre, SuggestHotSpots
from campaign.systems.tomorrows_war.steps.turn import StartTurn
from campaign.table import places
from campaign.table.generator import THEMES, generate

BattleGame = Game[Battle, AnyStep]

_AIMS = "A platoon scores 15 for its secret mission, and loses points for its casualties."
_SIZE = 36
_TABLES = 1_000_000
#: A generated table has these mobs, one to each half whichever way it is split. A house value.
_MOBS = {"Market crowd": (11.5, 12.5), "Onlookers": (24.5, 23.5)}


def issue(campaign: Campaign, dice: Dice, secret: Dice) -> tuple[BattleGame, list[str]]:
    """Return the battle, and the account of the insurgency's rolls, which take the secret dice."""
    operation, packed = campaign.current, scenario_for(campaign.pack, campaign.turn)
    scenario = packed or _generated(campaign, dice)
    forces = {
        side: troops.committed(platoon, side, operation.orders[side])
        for side, platoon in campaign.platoons.items()
    }
    sides = [
        _with_places(s, sum(map(len, forces[n].values()))) if n in forces else s
        for n, s in enumerate(scenario.sides)
    ]
    scenario = scenario.model_copy(update={"sides": tuple(sides)})
    battle = muster.muster(scenario)
    for side, parties in forces.items():
        _send_in(campaign, battle, side, parties)
    _rename(battle, campaign.names)
    battle.muster = sum(len(unit.figures) for unit in battle.units)
    battle.scored_by = "objectives-and-momentum" if packed else "missions"
    steps = [] if packed else _reconnaissance(battle)
    steps += landing.steps_for([unit for unit in battle.units if unit.side in forces])
    steps += muster.opening(scenario) if packed else [Deploy(who=(0, 1)), Prelude(), StartTurn()]
    insurgency, told = campaign.forces[1], []
    if isinstance(insurgency, Insurgency):
        told = outfitting.outfit(battle, 1, insurgency, secret)
    game = BattleGame(
        system=scenario.system,
        title=battle.title,
        sides=campaign.names,
        state=battle,
        stack=steps[::-1],
    )
    return game, told


def _ground(operation: Operation, dice: Dice) -> tuple[str, Sequence[object]]:
    """Return the name and the features of a new table. Players lay out a real one themselves."""
    if operation.venue == "table":
        return "A real table", []
    theme = operation.theme or list(THEMES)[dice.roll(len(THEMES)) - 1]
    ground = generate(theme, dice.roll(_TABLES), _SIZE, _SIZE)
    return ground.name, ground.features


def _generated(campaign: Campaign, dice: Dice) -> Scenario:
    title, features = _ground(campaign.current, dice)
    sides: list[dict[str, Any]] = []
    for index, force in enumerate(campaign.forces):
        side = {"name": f"Side {index}", "edge": ("south", "north")[index]}
        if isinstance(force, Insurgency):
            sides.append(side | outfitting.force(force) | {"hot_spots": ["A1"]})
        else:
            sides.append(
                side | {"units": [{"name": f"Team {index}", "figures": ["A"], "at": "A1"}]}
            )
    insurgency = campaign.forces[1]
    aims = wording.INSURGENT_AIMS if campaign.insurgent else ""
    return Scenario.model_validate(
        {
            "system": "tomorrows-war",
            "title": title,
            "briefing": f"Turn {campaign.turn} of {campaign.name}. {_AIMS} {aims}".strip(),
            "turns": 8,
            "variable_length": True,
            "fog_of_war": True,
            "stress": 0,
            "table": {"width": _SIZE, "depth": _SIZE, "features": features},
            "sides": sides,
        }
        | ({"insurgency_level": insurgency.level} if isinstance(insurgency, Insurgency) else {})
    )


def _with_places(side: SideSpec, count: int) -> SideSpec:
    """Return a side whose first units are so many stand-ins, where its own Regulars started."""
    own = [
        u for u in side.units if u.fights and not u.arrives and "irregular" not in side.traits_of(u)
    ]
    names = [own[n].name if n < len(own) else f"Stand-in {side.name} {n}" for n in range(count)]
    stand_ins = [u.model_copy(update={"name": n}) for n, u in zip(names, cycle(own), strict=False)]
    others = (unit for unit in side.units if unit not in own)
    kept = [
        u.model_copy(update={"control": names[0]}) if u.control and u.control not in names else u
        for u in others
    ]
    return side.model_copy(update={"units": [*stand_ins, *kept]})


def _send_in(
    campaign: Campaign, battle: Battle, side: int, parties: Mapping[str, Sequence[Unit]]
) -> None:
    """Put a platoon's units in the places of their stand-ins, with its mission and reserves."""
    orders, force = campaign.current.orders[side], battle.sides[side]
    platoon, units = campaign.platoons[side], [unit for some in parties.values() for unit in some]
    slots = [index for index, unit in enumerate(battle.units) if unit.side == side]
    for slot, unit in zip(slots, units, strict=False):
        stand_in, battle.units[slot] = battle.units[slot], unit
        unit.id, unit.post, unit.stress = stand_in.id, stand_in.post, stand_in.stress
        unit.control = units[0].id if unit.irregular else None
        for index, figure in enumerate(unit.figures, 1):
            figure.id = f"{unit.id}.{index}"
        recruiting.face_the_enemy(battle, unit)
    for party, transport in orders.rides.items():
        for vehicle in parties.get(transport, ()):
            recruiting.embark(battle, vehicle, parties.get(party, ()))
    for support in (s for asset in orders.assets for s in attachments.support(platoon, asset)):
        recruiting.put_on_call(battle, side, support)
    force.backing.airmobile = any(map(landing.lands, units))
    force.initiative_die = majority(unit.quality for unit in units)
    force.momentum = orders.momentum_left
    force.reserves = list(troops.reserves(platoon, side, orders))
    for unit in (unit for reserve in force.reserves for unit in reserve.units):
        unit.stress = units[0].stress
    if orders.mission:
        strength = sum(len(unit.figures) for unit in units if not landing.lands(unit))
        force.mission = Mission(kind=orders.mission, strength=strength)


def _rename(battle: Battle, names: Sequence[str]) -> None:
    new: dict[str | None, str] = {s.name: name for s, name in zip(battle.sides, names, strict=True)}
    battle.objectives = tuple(
        g.model_copy(update={"side": new.get(g.side)}) for g in battle.objectives
    )
    for side, name in zip(battle.sides, names, strict=True):
        side.name = name


def _reconnaissance(battle: Battle) -> list[AnyStep]:
    """Leave a generated battle for its players to set out, and return the steps that do it."""
    for unit in battle.units:
        unit.post = None
    for side in battle.sides:
        side.opening_card = None
    spots: list[AnyStep] = []
    if battle.uprising:
        room = battle.ground.standing_room
        battle.mobs = [Mob(name=n, at=places.nearest(room, at) or at) for n, at in _MOBS.items()]
        battle.uprising.hot_spots = []
        spots = [SuggestHotSpots()]
    return [Reconnoitre(prize="objectives"), *spots, Reconnoitre(prize="edge")]
