"""A bare table on which a roll's units are set out, so that the battle's own rules roll for it."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from campaign.dice.stream import Dice
from campaign.kit.battle import Side
from campaign.kit.ground import Nature
from campaign.referee.step import Play, Step
from campaign.referee.tray import Tray
from campaign.systems.fast_and_dirty.assembly import WholeBattle
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.house import Options
from campaign.systems.fast_and_dirty.special.keys import Fort
from campaign.table.terrain import Feature, Table

_SIZE, _NEAR = 210, 2.0
_COVER = Feature(
    name="Cover", kind="rubble", points=((1.8, 1.8), (2.2, 1.8), (2.2, 2.2), (1.8, 2.2))
)


def set_out(
    units: Sequence[Unit],
    apart: float = 2,
    cover: int = 0,
    fort: Fort | None = None,
    **options: Any,
) -> Battle:
    """Return a battle in which the last unit is in some cover, and any other south of it."""
    for place, unit in enumerate(reversed(units)):
        unit.position = (_NEAR, _NEAR + place * apart)
    return WholeBattle(
        title="",
        turns=1,
        turn=1,
        table=Table(width=_SIZE, depth=_SIZE, features=(_COVER,)),
        natures=(Nature(cover=2 if fort else cover),),
        sides=[Side(name="South", edge="south"), Side(name="North", edge="north")],
        units=list(units),
        options=Options(**options),
        forts={_COVER.name: fort} if fort else {},
    )


@dataclass
class Bench:
    """A battle's source of dice, which takes them from a tray."""

    tray: Tray
    #: What the next dice are for.
    purpose: str

    def stream(self, name: str) -> Dice:
        return self.tray.dice(self.purpose)

    def token(self, name: str) -> str:
        return name

    @contextmanager
    def playing(self, battle: Battle) -> Iterator[Play[Battle]]:
        """Yield a play of a battle, and then say all that was told, with no unit's number."""
        steps: list[Step[Battle]] = []
        play = Play(battle, steps, self, lambda _: "", "auto")
        yield play
        for event in play.events:
            text = event.text
            for unit in battle.units:
                text = text.replace(unit.label, unit.name)
            self.tray.say(text)
