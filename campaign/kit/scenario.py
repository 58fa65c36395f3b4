"""How a scenario file describes what every battle has."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, ClassVar, Literal

from pydantic import Field, ValidationInfo, field_validator

from campaign import names
from campaign.kit import naming, vetting
from campaign.kit.battle import AnyBattle, Side
from campaign.kit.ground import Going, Nature
from campaign.kit.objectives import Objective
from campaign.kit.pieces import Piece
from campaign.kit.stock import StockForce
from campaign.model import Frozen
from campaign.referee import scenario
from campaign.referee.layout import FeatureSpec, Name, Prose, TableSpec, Where
from campaign.referee.reading.problems import unknown
from campaign.refusal import Refused
from campaign.table import grid
from campaign.table.terrain import Edge, Kind

MOST_UNITS = 40
Direction = Literal[
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
]


class Terrain(FeatureSpec):
    """A feature, which may differ from others of its kind."""

    cover: Annotated[int, Field(ge=0, le=4)] | None = None
    going: Going | None = None
    vehicles: Going | None = None
    blocks_sight: bool | None = None
    dangerous: bool | None = None

    def nature(self, usual: Nature) -> Nature:
        changes = self.model_dump(include=set(Nature.model_fields), exclude_none=True)
        gaits = {} if self.going == "impassable" else dict(usual.gaits)
        gaits |= {"vehicle": self.vehicles} if self.vehicles else {}
        return usual.model_copy(update=changes | {"gaits": gaits})


class UnitSpec(Frozen):
    """Where and when a unit starts. A system adds what it is made of."""

    name: Name
    #: It may be left out for a passenger, a reinforcement, or a unit whose side has a zone.
    at: Where | None = None
    facing: Direction | None = None
    arrives: Annotated[int, Field(ge=0, le=100)] = 0
    aboard: Name | None = None


class SideSpec(Frozen):
    """One force. A system narrows `units` to its own kind."""

    name: Name
    edge: Edge
    briefing: Prose = ""
    zone: tuple[Where, Where] | None = None
    #: A stock force, whose units come before any that are listed.
    force: str = ""
    units: Sequence[UnitSpec] = ()


class Scenario(scenario.Scenario):
    """A whole scenario. A system narrows `sides` to its own kind."""

    #: What each kind of terrain is usually like. Any other is open ground.
    natures: ClassVar[Mapping[Kind, Nature]]

    turns: Annotated[int, Field(ge=1, le=100)]
    table: TableSpec[Terrain]
    sides: Sequence[SideSpec]
    objectives: Annotated[list[Objective], Field(max_length=60)] = []
    #: The lead in points that it takes to win.
    winning_margin: Annotated[int, Field(ge=1, le=100)] = 1

    _quick: bool = False

    @property
    def quick(self) -> bool:
        """It is a quick game, in which each side has yet to choose its force."""
        return self._quick

    @classmethod
    @abstractmethod
    def stock(cls) -> Mapping[str, StockForce]:
        """Return the system's stock forces, by id."""

    @abstractmethod
    def piece(self, spec: Any, **common: Any) -> Piece:
        """Return a unit as it starts, given the fields of a `Piece` that are the same in all."""

    @abstractmethod
    def battle(self, **common: Any) -> AnyBattle:
        """Return the battle, given the fields of a `Battle` that are the same in all."""

    def own_mistakes(self) -> Iterator[Refused]:
        """Yield whatever the system knows to be wrong, such as a weapon that is unknown."""
        yield from ()

    @property
    def units(self) -> list[Any]:
        return [unit for side in self.sides for unit in side.units]

    @classmethod
    def expanded(cls, data: dict[str, Any]) -> scenario.Expansion:
        sides, problems = data.get("sides"), []
        if not isinstance(sides, list):
            return scenario.Expansion(data)
        stock, written = {names.fold(key): force for key, force in cls.stock().items()}, []
        for side in sides:
            given = side.get("force") if isinstance(side, dict) else None
            if isinstance(given, str) and given and isinstance(side.get("units", []), list):
                if force := stock.get(names.fold(given)):
                    side = side | {"units": [*force.units, *side.get("units", [])], "force": ""}
                else:
                    problems.append(Refused(*unknown(given, "a stock force", list(cls.stock()))))
            written.append(side)
        return scenario.Expansion(data | {"sides": written}, (), tuple(problems))

    def mistakes(self) -> Iterator[Refused]:
        yield from vetting.mistakes(self)
        yield from self.own_mistakes()

    def problems(self) -> Iterator[Refused]:
        if not any(self.mistakes()):
            yield from vetting.problems(self.muster())

    def muster(self) -> AnyBattle:
        """Return its battle, with no unit on the table yet."""
        starts = (1, 10 * (1 + (len(self.sides[0].units) - 1) // 10) + 1)
        units = []
        for index, side in enumerate(self.sides):
            ids = {names.fold(u.name): str(n) for n, u in enumerate(side.units, starts[index])}
            ahead = self.sides[1 - index].edge
            units += [
                self.piece(
                    spec,
                    id=ids[names.fold(spec.name)],
                    name=spec.name,
                    side=index,
                    post=None if spec.aboard else spec.at,
                    arrives=spec.arrives,
                    facing=grid.COMPASS[spec.facing or ahead],
                    aboard=spec.aboard and ids[names.fold(spec.aboard)],
                )
                for spec in side.units
            ]
        return self.battle(
            **self.model_dump(include={"title", "briefing", "turns", "winning_margin"}),
            table=self.table.table(),
            natures=tuple(
                f.nature(self.natures.get(f.kind, Nature())) for f in self.table.features
            ),
            sides=[Side(**s.model_dump(include=set(Side.model_fields))) for s in self.sides],
            units=units,
            objectives=tuple(self.objectives),
        )

    @field_validator("objectives")
    @classmethod
    def _respell(cls, goals: list[Objective], info: ValidationInfo) -> list[Objective]:
        return naming.respelt(goals, info.data.get("table"), info.data.get("sides", ()))
