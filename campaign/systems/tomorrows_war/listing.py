"""Turning the force lists in a scenario file into its ordinary keys."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, count, repeat
from typing import Any

from pydantic import TypeAdapter, ValidationError

from campaign import names
from campaign.referee.layout import Where, box
from campaign.referee.reading.problems import unknown
from campaign.referee.scenario import Expansion
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import force_list
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.force_list import Reading, machines
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table.grid import Point
from campaign.text import quoted

Keys = dict[str, Any]

_ZONE = TypeAdapter(tuple[Where, Where])
#: The least inches between the places that are suggested for two units.
_APART = 2.5
_LONGEST_NAME, _MOST_UNITS = 32, 100
#: Stands in for a list that is refused, so that the file's other faults can be found.
_SOMEONE = [{"name": "Someone"}]
#: What a figure has if it is given no weapon.
_RIFLE = "rifle"
_COUNTED = re.compile(r"\s*\d+\s*[x×]?\s+\w", re.I)


def expanded(data: Keys) -> Expansion:
    """Return a file with its lists read. What a key says outright overrides what a list says."""
    lister = _Lister(data)
    if not isinstance(data.get("sides"), list):
        return Expansion(data)
    sides = [lister.side(side) if isinstance(side, dict) else side for side in data["sides"][:2]]
    written = {"sides": [*sides, *data["sides"][2:]]}
    if isinstance(own := data.get("weapons", []), list):
        written["weapons"] = [*own, *lister.weapons[len(_groups(own)) :]]
    return Expansion(data | written, tuple(lister.notes), tuple(lister.problems))


class _Lister:
    def __init__(self, data: Keys) -> None:
        self.notes: list[str] = []
        self.problems: list[Refused] = []
        self.weapons = _groups(data.get("weapons"))
        self._garage = {**machines.STOCK, **dict(map(_model, _groups(data.get("vehicles"))))}
        entries = (
            unit for side in _groups(data.get("sides")) for unit in _groups(side.get("units"))
        )
        self._taken = {_folded(unit) for unit in entries}

    def side(self, side: Keys) -> Keys:
        side = self._rated(side)
        units = side.get("units", [])
        if isinstance(side.get("force"), str) and isinstance(units, list):
            force = self._read(partial(force_list.read_force, garage=self._garage), side, "force")
            listed = dict(force.keys) if force else {"units": []}
            units = self._merged(side, listed.pop("units"), units, lost=force is None)
            side = listed | {key: value for key, value in side.items() if key != "force"}
            side["units"] = units
        if isinstance(units, list) and 0 < len(units) <= _MOST_UNITS:
            return side | {"units": [self._unit(u) if isinstance(u, dict) else u for u in units]}
        return side

    def _merged(
        self, side: Keys, listed: list[Keys], entries: list[Any], *, lost: bool
    ) -> list[Any]:
        """An entry adds to the listed unit of its name. The rest are spread about the zone."""
        if lost:
            stand_in = [{"name": f"{side.get('name')}'s"[-_LONGEST_NAME:], "at": "A1"}]
            return [{"figures": _SOMEONE} | unit for unit in _groups(entries) or stand_in]
        own = {_folded(entry): entry for entry in _groups(entries)}
        units = [
            unit | own[_folded(unit)] if _folded(unit) in own else self._named(unit, side)
            for unit in listed
        ]
        renamed = {was["name"]: unit["name"] for was, unit in zip(listed, units, strict=True)}
        for was, unit in zip(listed, units, strict=True):
            links = (key for key in ("aboard", "operator") if key in was and was[key] == unit[key])
            unit |= {key: renamed[was[key]] for key in links}
        placeless = [unit for unit in units if not {"at", "aboard"} & unit.keys()]
        if placeless and "zone" not in side:
            cause = f"In {quoted(str(side.get('name', '')))}: Its force has nowhere to start."
            fix = 'Add a zone such as zone = ["A1", "X4"], or a [[sides.units]] to place each unit.'
            self.problems.append(Refused(cause, fix))
        places = chain(_places(side.get("zone"), len(placeless)), repeat("A1"))
        for unit, at in zip(placeless, places, strict=False):
            unit["at"] = at
        merged = {_folded(unit) for unit in listed}
        for key, entry in own.items():
            if key not in merged and not {"figures", "vehicle"} & entry.keys():
                known = [unit["name"] for unit in listed]
                self.problems.append(
                    Refused(*unknown(str(entry.get("name")), "in the force", known))
                )
                merged.add(key)
        return [*units, *(e for e in entries if not (isinstance(e, dict) and _folded(e) in merged))]

    def _named(self, unit: Keys, side: Keys) -> Keys:
        """Both sides may well bring the same list."""
        numbered = (f"{number} {unit['name']}" for number in count(2))
        choices = chain([unit["name"], f"{side.get('name')} {unit['name']}"], numbered)
        name = next(
            n for n in (c[:_LONGEST_NAME] for c in choices) if names.fold(n) not in self._taken
        )
        self._taken.add(names.fold(name))
        return unit | {"name": name}

    def _unit(self, unit: Keys) -> Keys:
        unit = self._rated(unit)
        unit = unit | ({"figures": lines} if (lines := _as_lines(unit.get("figures"))) else {})
        if isinstance(unit.get("figures"), str):
            reading = self._read(
                partial(force_list.read_unit, garage=self._garage), unit, "figures"
            )
            listed = reading.keys if reading else {"figures": _SOMEONE}
            unit = listed | {key: value for key, value in unit.items() if key != "figures"}
        if isinstance(unit.get("figures"), list):
            return unit | {"figures": [self._armed(figure) for figure in unit["figures"]]}
        return unit

    def _armed(self, figure: Any) -> Any:
        """Add a weapon that is given by its stats to the scenario's, under a name of its own."""
        weapon = figure.get("weapon") if isinstance(figure, dict) else None
        plain = isinstance(weapon, str) and names.fold(weapon) == _RIFLE
        if plain and _RIFLE not in map(_folded, self.weapons):
            return {key: value for key, value in figure.items() if key != "weapon"}
        if not (isinstance(weapon, dict) and isinstance(weapon.get("name"), str)):
            return figure
        known = {_folded(w): _stats(w) for w in (*(vars(w) for w in STOCK_WEAPONS), *self.weapons)}
        numbered = (f"{weapon['name'][: _LONGEST_NAME - 6]} ({number})" for number in count(2))
        choices = chain([weapon["name"]], numbered)
        name = next(
            n for n in choices if known.get(names.fold(n), _stats(weapon)) == _stats(weapon)
        )
        if names.fold(name) not in known:
            self.weapons.append(weapon | {"name": name})
        spellings = (w["name"] for w in (*self.weapons, *map(vars, STOCK_WEAPONS)))
        return figure | {
            "weapon": next(n for n in spellings if names.fold(str(n)) == names.fold(name))
        }

    def _rated(self, owner: Keys) -> Keys:
        if not isinstance(owner.get("ratings"), str):
            return owner
        reading = self._read(
            lambda t: Reading(force_list.read_ratings(t), (), ""), owner, "ratings"
        )
        rest = {key: value for key, value in owner.items() if key != "ratings"}
        return {**reading.keys, **rest} if reading else rest

    def _read(self, read: Callable[[str], Reading], owner: Keys, key: str) -> Reading | None:
        where = f"{quoted(str(owner.get('name', '')))} › {key}"
        try:
            reading = read(owner[key])
        except Refused as refusal:
            self.problems.append(Refused(f"In {where}: {refusal.cause}", refusal.fix))
            return None
        self.notes += [note for note in reading.notes if note not in self.notes]
        return reading


def _as_lines(figures: Any) -> str | None:
    """Return the force list that is meant by `4`, or by `["1 x Leader", "3 x Riflemen"]`."""
    if type(figures) is int:
        return f"{figures} x Riflemen"
    texts = isinstance(figures, list) and all(isinstance(entry, str) for entry in figures)
    return "\n".join(figures) if texts and any(map(_COUNTED.match, figures)) else None


def _places(zone: Any, units: int) -> Iterator[Point]:
    """Yield places spread evenly through a zone. With no zone there are none."""
    with suppress(ValidationError):
        west, north, east, south = box(_ZONE.validate_python(zone)).bounds
        wide = east - west >= south - north
        length = max(east - west, south - north)
        rows = max(1, math.ceil(units / max(1, length // _APART)))
        for number in range(units):
            along = (number // rows + 0.5) / math.ceil(units / rows)
            across = (number % rows + 0.5) / rows
            x, y = (along, across) if wide else (across, along)
            yield west + x * (east - west), north + y * (south - north)


def _groups(given: Any) -> list[Keys]:
    return [entry for entry in given if isinstance(entry, dict)] if isinstance(given, list) else []


def _folded(group: Keys) -> str:
    return names.fold(str(group.get("name", ""))[:100])


def _model(design: Keys) -> tuple[str, machines.Model]:
    """Return what a list needs to know of a design that is yet to be validated."""
    seats, name = design.get("seats"), str(design.get("name", ""))
    facts = (str(design.get("mobility")), str(design.get("ride")))
    return _folded(design), machines.Model(name, seats if isinstance(seats, int) else 0, *facts)


def _stats(weapon: Keys) -> list[object]:
    fields = Weapon.model_fields
    return [weapon.get(key, field.default) for key, field in fields.items() if key != "name"]
