"""The stock weapons, vehicles, support and attributes, as a page for those who write scenarios."""

from collections.abc import Iterable, Iterator

from campaign.referee.manual_markdown import table
from campaign.systems.tomorrows_war import motor_pool
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.designs import SUPPORT
from campaign.systems.tomorrows_war.marks import ATTRIBUTES, hulls

_Rows = Iterator[tuple[str, ...]]


def catalogue() -> str:
    """Return the page as Markdown."""
    of_hulls = [mark.id for mark in hulls.ATTRIBUTES]
    blocks = (
        f"<!-- Made from {__name__.replace('.', '/')}.py. Edit that, and run `make docs`. -->",
        "# Catalogue",
        "What [a scenario](scenarios.md) or [a force list](forces.md) can simply name.",
        "## Weapons",
        "AP is dice against infantry. AT is dice against vehicles, with the gun class.",
        table(list(_weapons())),
        "## Vehicles and guns",
        table(list(_vehicles())),
        "## Fire support",
        table(list(_support())),
        "## Traits of troops",
        "See [Special troops](special-troops.md) and [robots](support.md), or ask `/rule`.",
        _codes(trait for trait in ATTRIBUTES if trait not in of_hulls),
        "## Traits of vehicles",
        "See [Vehicles and guns](vehicles.md), or ask `/rule`.",
        _codes(of_hulls),
    )
    return "\n\n".join(blocks) + "\n"


def _weapons() -> _Rows:
    yield "Weapon", "Weight", "Kind", "AP", "AT", "Also"
    for w in STOCK_WEAPONS:
        notes = ("suppresses" * w.suppresses, "Intimidating" * w.intimidating, _radius(w.blast))
        also = ", ".join(filter(None, notes))
        yield f"`{w.name}`", w.weight, w.kind, str(w.ap), _piercing(w.at, w.gun), also


def _vehicles() -> _Rows:
    yield "Vehicle", "Is", "Front, side, rear, deck", "Weapons", "Crew", "Seats", "Traits"
    armoury = {weapon.name.casefold(): weapon for weapon in STOCK_WEAPONS}
    for design in motor_pool.DESIGNS:
        hull = design.hull(armoury)
        tech = f", Tech Level {design.tech}" if design.tech else ""
        yield (
            f"`{design.name}`",
            f"{hull.size}, {hull.mobility}{tech}",
            ", ".join(f"{dice}D{die}" for dice, die in hull.armour),
            ", ".join(design.weapons),
            str(design.crew),
            str(design.seats),
            ", ".join(design.traits),
        )


def _support() -> _Rows:
    yield "Kind", "AP", "AT", "Blast"
    for kind, (_, blast) in SUPPORT.items():
        yield f"`{kind}`", str(blast.ap), _piercing(blast.at, blast.gun), _radius(blast.radius)


def _piercing(dice: int, gun: str) -> str:
    return f"{dice} ({gun})" if dice else ""


def _radius(inches: float) -> str:
    return f'{inches:g}" radius' if inches else ""


def _codes(ids: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in ids)
