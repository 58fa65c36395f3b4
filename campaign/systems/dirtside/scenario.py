"""A scenario file."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import count
from typing import Annotated, Any, ClassVar

import shapely
from pydantic import Field

from campaign import names
from campaign.kit import naming, scenario, skirmish
from campaign.kit.ground import Nature
from campaign.kit.objectives import Exit, Knockout
from campaign.kit.stock import StockForce, read_stock
from campaign.model import Frozen
from campaign.referee.layout import Name, TableSpec, Where, box
from campaign.refusal import Refused
from campaign.systems.dirtside import country, specs
from campaign.systems.dirtside.battle import Battle, Blip, Marker
from campaign.systems.dirtside.designs import Design, stock_designs
from campaign.systems.dirtside.forces import Unit
from campaign.systems.dirtside.house import House, Options
from campaign.systems.dirtside.mobility import Terrain
from campaign.systems.dirtside.rules import objectives
from campaign.systems.dirtside.specs import ROLES, UnitSpec
from campaign.table import grid
from campaign.table.grid import Point
from campaign.table.terrain import Kind
from campaign.text import counted, inches, quoted

#: One for each letter of the hidden markers.
_MOST_HIDDEN = 26
_UNUSED = ("going", "vehicles", "dangerous")


class FeatureSpec(scenario.Terrain):
    """A feature, which may count as another terrain type than others of its kind."""

    terrain: Terrain | None = None

    @property
    def counts_as(self) -> Terrain:
        return self.terrain or country.TERRAINS.get(self.kind, "open")

    def nature(self, usual: Nature) -> Nature:
        close = self.counts_as in country.CLOSE and self.kind != "bunker"
        return super().nature(country.THICKET if close else usual)


class MarkerSpec(Frozen):
    """An objective marker. Its side places it if it has no place, and draws for it if no value."""

    name: Name | None = None
    at: Where | None = None
    value: Annotated[int, Field(ge=1, le=objectives.MOST_VALUE)] | None = None


class SideSpec(scenario.SideSpec):
    """One force."""

    units: Annotated[list[UnitSpec], Field(max_length=scenario.MOST_UNITS)] = []
    markers: Annotated[list[MarkerSpec], Field(max_length=12)] = []
    #: Where its dummy markers lie, or are suggested.
    dummies: Annotated[list[Where], Field(max_length=12)] = []


class Scenario(scenario.Scenario):
    """A battle by the Dirtside II rules. With no defender, it is an encounter."""

    natures: ClassVar[Mapping[Kind, Nature]] = country.NATURES

    turns: Annotated[int, Field(ge=1, le=100)] = 8
    table: TableSpec[FeatureSpec]  # type: ignore[assignment]
    sides: tuple[SideSpec, SideSpec]
    defender: Name | None = None
    #: A side with no zone of its own deploys in the book's. Otherwise its units start where given.
    deploy: bool = True
    #: Its own designs, and its changes to the stock ones.
    vehicles: Annotated[list[Design], Field(max_length=40)] = []
    options: Options = Options()
    house: House = House()

    @classmethod
    def stock(cls) -> Mapping[str, StockForce]:
        return read_stock(__name__.rpartition(".")[0])

    @cached_property
    def motor_pool(self) -> dict[str, Design]:
        """Every design, by its folded name. One with a stock name changes only what it gives."""
        known = dict(stock_designs())
        for design in self.vehicles:
            stock = known.get(key := names.fold(design.name), design)
            known[key] = stock.model_copy(update=design.model_dump(exclude_unset=True))
        return known

    def piece(self, spec: UnitSpec, **common: Any) -> Unit:
        return spec.unit(self.motor_pool, self.house, **common)

    def battle(self, **common: Any) -> Battle:
        sides = [names.fold(side.name) for side in self.sides]
        battle = Battle(
            **common,
            options=self.options,
            house=self.house,
            terrains=tuple(feature.counts_as for feature in self.table.features),
            defender=sides.index(names.fold(self.defender)) if self.defender else None,
            blips=[Blip(side=n, at=at) for n, side in enumerate(self.sides) for at in side.dummies],
        )
        for index, side in enumerate(battle.sides):
            side.zone = side.zone or (_zone(battle, index) if self.deploy else None)
        self._lay_markers(battle)
        return battle

    def _lay_markers(self, battle: Battle) -> None:
        """Put down those that have a place, and then suggest one for each of the others."""
        loose: dict[int | None, list[Marker]] = {0: [], 1: [], None: []}
        markers: list[Marker] = []
        taken = {names.fold(m.name) for force in self.sides for m in force.markers if m.name}
        spare = (name for n in count(1) if names.fold(name := f"Objective {n}") not in taken)
        for side, force in enumerate(self.sides):
            fixed = (spec.at for spec in force.markers if spec.at)
            owed = objectives.owed_to_the_rear(
                len(force.markers), defending=side == battle.defender
            )
            owed -= sum(objectives.in_rear(battle, side, at) for at in fixed)
            for spec in force.markers:
                marker = Marker(
                    name=spec.name or next(spare),
                    side=side,
                    at=spec.at or battle.table.middle(force.edge),
                    movable=spec.at is None,
                    drawn=spec.value is None,
                    value=spec.value,
                    seen_by=(side,),
                    holder=battle.defender,
                )
                markers.append(marker)
                if marker.movable:
                    loose[side if len(loose[side]) < owed else None].append(marker)
        battle.markers = [marker for marker in markers if not marker.movable]
        for rear, group in loose.items():
            _spread(battle, rear, group)
        battle.markers = markers

    def own_mistakes(self) -> Iterator[Refused]:
        yield from naming.twins({"vehicles": self.vehicles})
        markers = [marker for side in self.sides for marker in side.markers]
        yield from naming.twins({"markers": [marker for marker in markers if marker.name]})
        sides, spell = [side.name for side in self.sides], naming.speller(self.sides)
        defender = self.defender and spell(self.defender)
        yield from naming.unknown_names("defender", [defender], "a side", sides)
        if (drawn := sum(m.value is None for m in markers)) > sum(self.house.objective_markers):
            yield Refused(f"There are not {drawn} objective markers to draw.", "Use fewer.")
        house = self.house
        if not sum(house.green_markers + house.regular_markers + house.veteran_markers):
            yield Refused("There are no command markers to draw.", "Put some in under house.")
        for spec in self.units:
            yield from self._unit_mistakes(spec)
        for side in self.sides:
            for cause, fix in self._side_mistakes(side, attacks=defender not in (None, side.name)):
                yield Refused(f"{side.name} {cause}.", fix)
        yield from self._misuses()

    def problems(self) -> Iterator[Refused]:
        yield from super().problems()
        if any(self.mistakes()):
            return
        battle = self.muster()
        assert isinstance(battle, Battle)
        loose = (marker for marker in battle.markers if marker.movable)
        if any(objectives.crowded_by(marker, marker.at, battle.markers) for marker in loose):
            apart = inches(objectives.APART)
            yield Refused(f"There is no room for markers {apart} apart.", "Use fewer of them.")
        for dummy in battle.blips:
            side = battle.sides[dummy.side]
            if side.zone and not box(side.zone).covers(shapely.Point(dummy.at)):
                cause = f"{side.name} has a dummy outside its zone, at {grid.reference(dummy.at)}."
                between = " and ".join(map(grid.reference, side.zone))
                yield Refused(cause, f"Move it to between {between}.")

    def _unit_mistakes(self, spec: UnitSpec) -> Iterator[Refused]:
        where, pool = quoted(spec.name), self.motor_pool
        lists = (
            (spec.vehicles, pool, "a design", [design.name for design in pool.values()]),
            (spec.teams, ROLES, "a kind of team", list(ROLES.values())),
        )
        unknown = [
            refusal
            for entries, known, what, spelt in lists
            for name in dict.fromkeys(specs.written_out(entries))
            if specs.known_as(name, known) not in known
            for refusal in naming.unknown_names(where, [name or "?"], what, spelt)
        ]
        yield from unknown or (
            Refused(f"{where} {cause}.", fix) for cause, fix in spec.misfits(pool)
        )

    def _side_mistakes(self, side: SideSpec, *, attacks: bool) -> Iterator[tuple[str, str]]:
        hidden = sum(unit.hidden for unit in side.units)
        if sum(unit.commander for unit in side.units) > 1:
            yield "has more than one command unit", "Keep one."
        if 2 * len(side.dummies) > hidden:
            dummies = counted(len(side.dummies), "dummy", "dummies")
            yield f"has {dummies} for {counted(hidden, 'hidden unit')}", "Have one for every two."
        if attacks and side.markers:
            yield "attacks, so draws no objective markers", "List them all under the defender."
        places = [*side.dummies, *(marker.at for marker in side.markers if marker.at)]
        if not all(map(self.table.holds, places)):
            yield "has a marker off the table", self.table.off_the_table("").fix

    def _misuses(self) -> Iterator[Refused]:
        hidden = sum(unit.hidden for unit in self.units) + sum(len(s.dummies) for s in self.sides)
        if hidden > _MOST_HIDDEN:
            yield Refused(f"There are {hidden} hidden markers.", f"Have {_MOST_HIDDEN} at most.")
        for feature in self.table.features:
            for key in (key for key in _UNUSED if key in feature.model_fields_set):
                cause = f"These rules have no use for {key}, in {quoted(feature.name)}."
                yield Refused(cause, "Give its terrain instead.")
        for goal in self.objectives:
            if isinstance(goal, Exit | Knockout):
                cause = f"These rules cannot score an objective of the kind {quoted(goal.kind)}."
                yield Refused(cause, "Use markers, or the kinds hold, reach or casualty.")


def _zone(battle: Battle, side: int) -> tuple[Point, Point]:
    """Return the corner squares of where the book has a side deploy."""
    edge = battle.sides[side].edge
    depth = 2 * objectives.third(battle.table, edge) if side == battle.defender else None
    strip = objectives.strip(battle.table, edge, int(depth or objectives.DEPLOYMENT))
    west, north, east, south = strip.bounds
    return (west + 0.5, north + 0.5), (east - 0.5, south - 0.5)


def _spread(battle: Battle, rear: int | None, markers: list[Marker]) -> None:
    """Space markers along a side's rear area, or with None the middle, each side's in turn."""
    area = objectives.main_area(battle) if rear is None else objectives.rear_area(battle, rear)
    turns = sorted(markers, key=lambda m: [o for o in markers if o.side == m.side].index(m))
    west, north, east, south = map(round, area.bounds)
    for number, marker in enumerate(turns):
        share = (number + 0.5) / len(turns)
        x, y = (share, 0.5) if east - west >= south - north else (0.5, share)
        centre = (west + x * (east - west), north + y * (south - north))
        sites = objectives.sites(battle, area, centre)
        clear = (at for at in sites if all(at != other.at for other in battle.markers))
        free = (at for at in clear if not objectives.crowded_by(marker, at, battle.markers))
        marker.at = next(free, (area.centroid.x, area.centroid.y))
        battle.markers.append(marker)


class ChooseForces(skirmish.ChooseForces):
    """Each side picks a stock force for a quick game."""

    model: ClassVar[type[scenario.Scenario]] = Scenario
