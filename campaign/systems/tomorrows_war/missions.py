"""The six missions of a campaign. Each side's is secret until the battle is over."""

from dataclasses import dataclass
from typing import Literal

from campaign.model import Model

Kind = Literal["break-contact", "block", "overrun", "snatch", "sweep", "consolidate"]

#: The turn by whose end two of the missions must be under way.
DEADLINE = 4


@dataclass(frozen=True)
class Brief:
    """What a mission is called, where it starts and what it asks."""

    title: str
    #: The inches from its own edge within which the force deploys, or None for the centre line.
    depth: int | None
    aim: str

    @property
    def deployment(self) -> str:
        if self.depth is None:
            return 'Deploy in your half, within 3" of the centre line.'
        return f'Deploy within {self.depth}" of your edge.'


#: In the order of a D6.
BRIEFS: dict[Kind, Brief] = {
    "break-contact": Brief(
        "Breaking Contact", None, "Get half your force off your own edge by the end of turn 4."
    ),
    "block": Brief(
        "Blocking Positions",
        6,
        'Start a turn within 3" of an objective in the far half, with no enemy within 5" of it, '
        "and hold it to the end.",
    ),
    "overrun": Brief("Over Run", 6, "Get half your force off the enemy's edge."),
    "snatch": Brief(
        "Snatch and Grab",
        6,
        'Get within 3" of an objective in the far half, and then take a unit off your own edge.',
    ),
    "sweep": Brief(
        "Sweep and Clear",
        5,
        "Have half your force over the centre line by the end of turn 4, and let no enemy unit "
        "leave the table.",
    ),
    "consolidate": Brief(
        "Consolidate",
        None,
        'End the battle within 3" of both objectives in your half, with no enemy within 5".',
    ),
}


class Mission(Model):
    """A side's mission, and how far it has got."""

    kind: Kind
    #: The figures that it started with.
    strength: int
    #: The objectives that it held as this turn began.
    secured: tuple[str, ...] = ()
    #: It has crossed the centre line in time.
    advanced: bool = False
    #: How many figures had left the battle when it first reached a far objective.
    contact: int | None = None

    @property
    def brief(self) -> Brief:
        return BRIEFS[self.kind]
