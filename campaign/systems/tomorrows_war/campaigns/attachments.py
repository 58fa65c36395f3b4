"""The units and the fire support that an asset brings. No unit has its number yet."""

from functools import lru_cache
from typing import Any

from campaign import names
from campaign.systems.tomorrows_war import motor_pool, muster
from campaign.systems.tomorrows_war.campaigns.assets import ASSETS, Asset, Detachment
from campaign.systems.tomorrows_war.campaigns.roster import Platoon
from campaign.systems.tomorrows_war.designs import SupportSpec
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.people import GIVEN_NAMES
from campaign.systems.tomorrows_war.scenario import Scenario
from campaign.systems.tomorrows_war.support import Support

_RATINGS = {"quality", "morale", "confidence", "supply", "armour", "tech"}
_BYSTANDER = {"name": "Bystander", "figures": ["A"], "at": "A1"}


def units(platoon: Platoon, side: int, asset_id: str) -> list[Unit]:
    """Return an asset's units, mustered as a scenario's would be."""
    ratings = tuple(platoon.model_dump(include=_RATINGS).items())
    return [Unit.model_validate_json(unit) for unit in _mustered(ratings, side, asset_id)]


def support(platoon: Platoon, asset_id: str) -> list[Support]:
    """Return what an asset puts on call. It has the platoon's Troop Quality and Tech Level."""
    asset = ASSETS[asset_id]
    if not asset.support:
        return []
    keys = platoon.model_dump(include={"quality", "tech"})
    return [SupportSpec(kind=asset.support, name=asset.name, **keys).support()]


def seats(platoon: Platoon, asset_id: str) -> int:
    """Return how many figures a transport can carry."""
    wanted = {names.fold(u.at_tech(platoon.tech)["vehicle"]) for u in ASSETS[asset_id].units}
    return sum(design.seats for design in motor_pool.DESIGNS if names.fold(design.name) in wanted)


@lru_cache(256)
def _mustered(ratings: tuple[tuple[str, Any], ...], side: int, asset_id: str) -> tuple[str, ...]:
    """Return an asset's units as JSON. Every battle asks for each asset that could be sent for."""
    asset, force = ASSETS[asset_id], dict(ratings)
    if not asset.units:
        return ()
    sides: list[dict[str, Any]] = [
        {"name": edge, "edge": edge, "units": [_BYSTANDER]} for edge in ("south", "north")
    ]
    sides[side] |= force | {"units": [_keys(force["tech"], side, asset, u) for u in asset.units]}
    table = {"width": 24, "depth": 24}
    keys = {"system": "tomorrows-war", "title": asset.name, "turns": 1, "table": table}
    mustered = muster.muster(Scenario.model_validate(keys | {"sides": sides})).units
    own = (u.model_copy(update={"id": "", "post": None}) for u in mustered if u.side == side)
    return tuple(unit.model_dump_json() for unit in own)


def _keys(tech: int, side: int, asset: Asset, unit: Detachment) -> dict[str, Any]:
    first = 8 * list(ASSETS).index(asset.id) + 4 * asset.units.index(unit) + 11 * side
    figures = [
        {
            "name": GIVEN_NAMES[(first + index) % len(GIVEN_NAMES)],
            "weapon": weapon or None,
            "leads": None if index else "team",
        }
        for index, weapon in enumerate(unit.weapons)
    ]
    people: dict[str, Any] = {"figures": figures} if figures else {"armour": "none"}
    return {"name": unit.name, "at": "L12", **people, **unit.at_tech(tech)}
