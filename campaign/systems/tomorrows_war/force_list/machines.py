"""A line that makes a unit of its own: a vehicle or a gun by its design, or a bot or a drone."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from campaign import names
from campaign.systems.tomorrows_war import motor_pool
from campaign.systems.tomorrows_war.force_list import figures, ratings
from campaign.systems.tomorrows_war.force_list.naming import singular
from campaign.systems.tomorrows_war.force_list.ratings import Keys, Rated
from campaign.systems.tomorrows_war.marks.troops import MACHINES
from campaign.text import quoted

_BOTS = {names.fold(mark.name): mark for mark in MACHINES}
_CALLED = re.compile(r'"([^"]+)"')


class Model(NamedTuple):
    """What a list needs to know of a design."""

    name: str
    seats: int = 0
    mobility: str = ""
    ride: str | None = None


#: Designs, by their folded names.
Garage = Mapping[str, Model]
STOCK: Garage = {
    names.fold(d.name): Model(d.name, d.seats, d.mobility, d.ride) for d in motor_pool.DESIGNS
}


@dataclass(frozen=True)
class Machine:
    """What one line gives. A vehicle has a `model`, and a bot its one figure."""

    kind: str
    #: Its own name, if the line gives one.
    called: str
    rated: Rated
    model: Model | None = None
    figures: list[Keys] = field(default_factory=list)


def read_machine(text: str, garage: Garage) -> Machine | None:
    """Read a line that has had its count taken off, if it names a design or a kind of bot."""
    called = found[1] if (found := _CALLED.search(text)) and names.fold(found[1]) else ""
    who, gear, *_ = [*figures.WITH.split(_CALLED.sub(" ", text), maxsplit=1), ""]
    label, remarks = _parted(who)
    spellings = [names.fold(label), names.fold(singular(label))]
    if model := next((garage[key] for key in spellings if key in garage), None):
        gear, more = _parted(gear)
        rated = ratings.rated(f"{remarks}, {more}")
        if gear:
            rated.notes.append(f"{quoted(gear)} is left out: a vehicle has its design's weapons.")
        return Machine(model.name, called, rated, model)
    if bot := next((_BOTS[key] for key in spellings if key in _BOTS), None):
        armed = figures.read_figures(f"Robot w/{gear}" if gear else "Robot", 1)
        rated = ratings.rated(remarks)
        ratings.merge(rated.keys, {"traits": [bot.id]})
        rated.notes += armed.notes
        return Machine(bot.name, called, rated, None, [armed.figure | {"name": bot.name}])
    return None


def _parted(text: str) -> tuple[str, str]:
    """Return some words up to their first bracket, comma or dice, and the rest."""
    breaks = (re.search(r"[(,:]", text), ratings.DICE.search(text))
    cut = min((found.start() for found in breaks if found), default=len(text))
    return text[:cut].strip(), text[cut:]
