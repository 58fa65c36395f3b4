"""Changing the table in the course of a battle."""

from collections.abc import Sequence

import shapely

from campaign.kit import placing
from campaign.kit.ground import Nature
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Burst
from campaign.systems.fast_and_dirty.country import NATURES, by_gait
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.rules import sight
from campaign.systems.fast_and_dirty.steps import hulls, losses
from campaign.systems.fast_and_dirty.weapons import Weapon
from campaign.table.grid import Point
from campaign.table.terrain import Feature, Table
from campaign.text import strong

_RUBBLE = Weapon(name="falling masonry")


def relay(battle: Battle, features: Sequence[tuple[Feature, Nature]]) -> None:
    """Give a battle some other terrain."""
    table = battle.table
    battle.table = Table(
        width=table.width, depth=table.depth, features=tuple(f for f, _ in features)
    )
    battle.natures = tuple(nature for _, nature in features)
    vars(battle).pop("ground", None)


def terrain(battle: Battle) -> list[tuple[Feature, Nature]]:
    """Return each feature with its nature."""
    return list(zip(battle.table.features, battle.natures, strict=True))


def gap(battle: Battle, name: str, point: Point) -> float:
    """Return the inches from a point to a feature."""
    names = [feature.name for feature in battle.table.features]
    return float(battle.table.surveyor.gaps(point)[names.index(name)])


def centre(feature: Feature) -> Point:
    """Return a point in the middle of a feature."""
    middle = shapely.point_on_surface(feature.shape)
    return (round(middle.x, 3), round(middle.y, 3))


def occupants(battle: Battle, name: str) -> list[Unit]:
    """Return the units that are in a feature."""
    inside = (unit for unit in battle.on_table if not gap(battle, name, unit.at))
    return [unit for unit in inside if not sight.airborne(battle, unit)]


def collapse(play: Play[Battle], name: str) -> None:
    """Turn a structure to rubble, with whoever is in it. A bunker's survivors are Pinned."""
    battle = play.state
    for marker in [m for m in battle.hidden_markers if not gap(battle, name, m.at)]:
        points.BURSTS(play, Burst(battle, marker.at, 0))
    inside, bogging = occupants(battle, name), battle.options.bogging
    rubble = by_gait(
        NATURES["rubble"], "rubble", mire=False, swamp=False, barred=False, bogging=bogging
    )
    ruin = battle.table.feature(name).model_copy(update={"kind": "rubble", "height": 0})
    relay(battle, [(ruin, rubble) if f.name == name else (f, n) for f, n in terrain(battle)])
    bunker = battle.forts.pop(name, "").endswith("bunker")
    battle.openings.pop(name, None)
    battle.wire = tuple(other for other in battle.wire if other != name)
    for unit in inside:
        placing.reveal(play, unit)
        if unit.vehicle or unit.sentry:
            play.tell("crushed", f"{unit.label} is {strong('destroyed')} with it.", unit=unit.id)
            hulls.knock_out(play, Attack(battle, unit, _RUBBLE, unit.at))
        else:
            hulls.bail_out(play, unit, "is caught in the collapse")
            losses.mark(unit, "pinned" if bunker else "under-fire")
