"""What has been declared, and how far the chain of actions and reactions has got with it."""

from typing import Literal

from campaign.model import Frozen, Model
from campaign.systems.tomorrows_war.stance import Trade
from campaign.systems.tomorrows_war.support import Strike
from campaign.table.paths import Path
from campaign.table.terrain import Edge


class Aim(Frozen):
    """One target of a volley."""

    target: str
    #: Who fires at it. With none named, everyone who has no other target.
    figures: tuple[str, ...] = ()
    #: Which of a vehicle's weapons do. With none named, the best that it may fire together.
    mounts: tuple[int, ...] = ()
    #: It is at a vehicle's riders or its commander, and not at the hull.
    at_the_open: bool = False


class Volley(Frozen):
    """One use of a unit's Firepower, perhaps split between targets."""

    aims: tuple[Aim, ...]
    suppress: bool = False
    #: The Grid brings every rifle to bear on one spot of a vehicle.
    synchronized: bool = False

    @classmethod
    def at(cls, target: str, *, suppress: bool = False) -> "Volley":
        return cls(aims=(Aim(target=target),), suppress=suppress)

    @property
    def targets(self) -> list[str]:
        return [aim.target for aim in self.aims]


class Sway(Frozen):
    """What a popular leader means to do with a mob: steer it along a path, or with none arm it."""

    mob: str
    path: Path = ()


class Errand(Frozen):
    """Something that a unit does once it has got where it is going, if nothing has stopped it."""

    kind: Literal[
        "board",
        "remount",
        "plant",
        "call",
        "demolish",
        "blast-in",
        "breach",
        "detonate",
        "pivot",
        "strafe",
    ]
    #: As the declaration says it: "boards 3 Mule".
    told: str
    #: The number of a unit or of a wreck, or the name of a feature.
    target: str = ""
    strike: Strike | None = None


class Action(Frozen):
    """An activation that the enemy may react to."""

    unit: str
    #: One point if the unit stays where it is.
    path: Path
    volley: Volley | None = None
    fires_first: bool = False
    #: The enemy that it charges, or the unit that it joins, collects or captures.
    charges: str | None = None
    meets: str | None = None
    leaves: Edge | None = None
    sways: Sway | None = None
    does: Errand | None = None
    #: The marks that it takes on in doing this, and the way that its hull ends up facing.
    wears: tuple[str, ...] = ()
    faces: float | None = None
    returns_fire: bool = True
    trade: Trade | None = None
    #: It looks for hidden enemies afterwards, which it does only once in an activation.
    searches: bool = True

    @property
    def targets(self) -> list[str]:
        return self.volley.targets if self.volley else []

    @property
    def answers_fire(self) -> bool:
        """It fires back at units that react. A charger never stops to."""
        return self.returns_fire and not self.charges

    @property
    def errand(self) -> bool:
        return bool(self.meets or self.leaves or self.sways or self.does)


class Reaction(Model):
    """One unit's answer to an action."""

    unit: str
    kind: Literal["fire", "suppress", "move", "charge"]
    #: How many inches along the actor's path it happens, if the test is won.
    point: float = 0
    #: The way that a move takes.
    path: Path = ()
    returns_fire: bool = True
    trade: Trade | None = None
    #: Only silenced small arms fire, so the unit stays hidden unless it is spotted.
    silenced: bool = False
    #: It is an ambush; and its check has been passed, so that it needs no test.
    ambush: bool = False
    sprung: bool = False
    won: bool = False
    #: Fire from Overwatch has stopped it.
    broken: bool = False

    @property
    def fires(self) -> bool:
        return self.kind in ("fire", "suppress")


class Assault(Model):
    """A charge that is on its way in."""

    charger: str
    defender: str
    path: Path
    #: The defender has passed its check.
    steady: bool
    response: Literal["fire", "stand", "flee"] = "stand"
    #: It is coming through a hole that it has just blown in the wall.
    breaching: bool = False


class Chain(Model):
    """An action with everything that it has set off."""

    action: Action
    #: What is left of the actor's move. One point once it has made it.
    path: Path
    #: How many inches along its path the actor will get, as things stand.
    end: float
    #: Only these units may react. None leaves it to the rules.
    reactors: tuple[str, ...] | None = None
    reactions: list[Reaction] = []
    assault: Assault | None = None
    #: The action is an ambush, whose fire comes before any from Overwatch.
    ambush: bool = False
    #: The way that a Stealthy actor came before it was seen.
    crept: Path = ()
    #: The targets whose part of the declared volley is over, and the dice that it took.
    engaged: list[str] = []
    dice_used: int = 0
    #: The actor has been Pinned, wiped out or charged, and has lost the rest of its action.
    stopped: bool = False
    #: Rounds of fire have cut its move short.
    slowed: bool = False
    #: The earliest point at which it took casualties, where it may choose to halt.
    hit_at: float | None = None
    #: The units that have fired on it.
    attackers: list[str] = []
    #: Interrupts that must wait until the end: who fires, and at whom.
    late: list[tuple[str, str]] = []

    @property
    def units(self) -> set[str]:
        """The units that have a part in it."""
        action = self.action
        named = [action.unit, *action.targets, action.charges, action.meets]
        named += [reaction.unit for reaction in self.reactions]
        named += [unit for interrupt in self.late for unit in interrupt]
        return set(filter(None, named))

    @property
    def fired(self) -> bool:
        return bool(self.engaged)

    @property
    def unengaged(self) -> list[str]:
        """The declared targets that have yet to be fired at."""
        return [target for target in self.action.targets if target not in self.engaged]

    def reaction(self, unit: str) -> Reaction:
        return next(reaction for reaction in self.reactions if reaction.unit == unit)
