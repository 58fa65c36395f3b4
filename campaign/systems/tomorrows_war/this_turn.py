"""What a unit has done and suffered in a turn, which the next turn wipes clean."""

from typing import Literal

from campaign.model import Frozen, Model
from campaign.systems.tomorrows_war.stance import Trade
from campaign.table.grid import Point


class Setback(Frozen):
    """A failed Morale Check, whose move waits until the firing is over."""

    pull_back: bool
    #: It is no failure of nerve: the unit is getting clear of its vehicle.
    bailing: bool = False
    threat: Point


class ThisTurn(Model):
    """What has happened to a unit since the turn began."""

    activated: bool = False
    #: It has moved, or has declared that it will.
    moved: bool = False
    rapid: bool = False
    inches: float = 0
    #: Each volley fired or declared in vain, and each reaction or morale move, costs a die.
    volleys: int = 0
    dashes: int = 0
    reacted: bool = False
    reaction_moved: bool = False
    #: It has lost a Reaction Test or been charged, and may now only return fire.
    outdrawn: bool = False
    overwatch: bool = False
    charging: bool = False
    pinned: bool = False
    suppressed: bool = False
    setback: Setback | None = None
    #: It is busy with its casualties, and may only react.
    tending: bool = False
    tried_cover: bool = False
    #: The title of the task that it is spending the turn on.
    task: str | None = None
    #: A leader has joined it, which counts as its move.
    rooted: bool = False
    fired: bool = False
    #: Whether it has passed the check that leaderless Irregulars need to act, once it has tried.
    roused: bool | None = None
    #: It was Shaken last turn, so it may not attack, and may move only away from the enemy.
    recovering: bool = False
    #: It has just come on at a Hot Spot, and will charge this unit.
    storms: str | None = None
    #: The swap that it will make on winning a test, and the units that it has beaten in this chain.
    trade: Trade | None = None
    bested: tuple[str, ...] = ()
    #: The Reaction Tests that it has taken, and the missiles that its point defence has engaged.
    tests: int = 0
    missiles: int = 0
    #: The things that can be tried once a turn, and have been.
    tried: tuple[Literal["smoke", "hatch", "duty", "sync", "rampage", "slip"], ...] = ()
    #: Its depleted crew has passed the check for the reaction that it has declared.
    manned: bool = False
    #: The Troop Quality of whoever is at its controls.
    driven_at: int | None = None
    #: The bearing on which its hull will end the move that it is making.
    faces: float | None = None
