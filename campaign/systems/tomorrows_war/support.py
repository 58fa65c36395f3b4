"""What a side has off the table: guns, aircraft, their defences, and its Grid."""

from typing import Literal

from campaign.model import Frozen, Model
from campaign.systems.tomorrows_war.vehicles import Hull
from campaign.systems.tomorrows_war.weapons import Size
from campaign.table.grid import Point
from campaign.text import inches

#: `pgm` is a guided missile, and `pylon` the fire of a circling gunship.
Sortie = Literal["artillery", "strafe", "pylon", "pgm", "cluster", "interface"]
AirDefence = Literal["none", "light", "medium", "heavy", "overwhelming"]
#: What a scenario may say of a battery or an aircraft.
Term = Literal[
    "priority", "borrowed", "bad-radio", "unfamiliar", "other-grid", "agile", "slow", "flat"
]


class Blast(Frozen):
    """An attack that falls on everything within some inches of a point."""

    name: str
    ap: int
    at: int = 0
    gun: Size = "light"
    radius: float = 0
    die: int = 8


class Support(Model):
    """A battery or an aircraft that is on call."""

    mission: Sortie
    blast: Blast
    #: The Troop Quality of its pilot.
    quality: int = 8
    tech: int = 2
    terms: tuple[Term, ...] = ()
    #: What it is, if it is a VTOL that comes low enough for ground fire.
    airframe: Hull | None = None
    #: Ground fire has damaged its guns, or has made it withdraw.
    damaged: bool = False
    driven_off: bool = False
    #: The mortar team on the table that fires it.
    unit: str | None = None
    #: The last turn in which it was asked for.
    asked: int = 0
    lost: bool = False
    #: It has been told to leave: `soon` after its next mission, or `maybe` as this turn ends.
    #: One that is `reprieved` stays for the next turn too.
    recalled: Literal["soon", "maybe", "reprieved"] | None = None

    @property
    def name(self) -> str:
        return self.blast.name

    @property
    def flies(self) -> bool:
        return self.mission != "artillery"

    @property
    def gun_run(self) -> bool:
        """Its pilot picks his targets."""
        return self.mission in ("strafe", "pylon")

    @property
    def effect(self) -> str:
        """What it does, in words: `4D8 on infantry and 2D8 on armour, within 4"`."""
        blast = self.blast
        armour = f" and {blast.at}D{blast.die} on armour" if blast.at else " only"
        where = "along a line" if self.mission == "strafe" else f"within {inches(blast.radius)}"
        return f"{blast.ap}D{blast.die} on infantry{armour}, {where}"


class Strike(Frozen):
    """A call for fire."""

    #: Its place among the side's support.
    support: int
    caller: str
    points: tuple[Point, ...]
    #: The bearing of a strafing run.
    bearing: float = 0
    smoke: bool = False
    #: Aircraft may fire on enemies who are near friends.
    danger_close: bool = False
    #: The enemy has turned it on the caller's own side, and nothing will spare them.
    astray: bool = False
    #: The caller goes on Overwatch as well.
    watches: bool = False


class Cloud(Frozen):
    """Smoke that no one can see through."""

    at: Point
    radius: float
    #: The last turn that it lasts.
    until: int


class Crater(Frozen):
    """Where a blast has fallen in this turn."""

    name: str
    at: Point
    radius: float


class Backing(Model):
    """All that stands behind one force."""

    support: list[Support] = []
    #: The air strikes that arrive as the next turn begins.
    inbound: list[Strike] = []
    #: The last turn in which it can ask for no aircraft, and the last in which any or a VTOL flew.
    grounded: int = 0
    flown: int = 0
    air_defence: AirDefence = "none"
    #: The D8 that it throws at any VTOL, in place of its units' fire.
    ambient_fire: int = 0
    superiority: tuple[Literal["air", "orbit"], ...] = ()
    #: Tech Levels, each 0 if it has no such thing.
    air_defence_tech: int = 2
    counter_battery: int = 0
    c_ram: int = 0
    grid: int = 0
    #: Its Grid is `jammed` for this turn, or has `failed` until it is mended.
    outage: Literal["jammed", "failed"] | None = None
    #: The enemy has won this turn's contest for it, so it is jammed in the next.
    breached: bool = False
    savant: bool = False
    #: Some of the force comes by VTOL.
    airmobile: bool = False
    #: What watches the table for it: an aircraft, or drones as fine as dust.
    drones: Literal["uav", "distributed"] | None = None

    def lose_aircraft(self) -> list[Support]:
        """Take away all the aircraft that are still on call, and return them."""
        aircraft = [support for support in self.support if support.flies and not support.lost]
        for support in aircraft:
            support.lost = True
        return aircraft
