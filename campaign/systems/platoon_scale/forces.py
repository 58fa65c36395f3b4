"""Units, and the figures in them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Any, Literal, Self

from campaign.kit.ground import AIR
from campaign.kit.pieces import Figure, Piece
from campaign.model import Model
from campaign.referee.scene import Outline
from campaign.systems.platoon_scale.profiles import Mobility, Power, Weapon
from campaign.text import inches, listed

Bonus = Literal["cover", "aim"]

_OUTLINES: dict[Mobility, Outline] = {
    "tracked": "tracked",
    "wheeled": "wheeled",
    "skimmer": "hover",
    "flier": "aircraft",
    "mech": "walker",
}


class Morale(IntEnum):
    """A unit's state of mind: how many successes short of three its worst test was."""

    STEADY = 0
    SHAKEN = 1
    PINNED = 2
    SUPPRESSED = 3
    BROKEN = 4

    @property
    def word(self) -> str:
        return self.name.lower()


class Soldier(Figure):
    """One model. Its Valor, Grit and Luck are the points that it has left."""

    fight: int
    shoot: int
    quality: int
    armor: int
    hero: bool = False
    valor: int = 0
    grit: int = 0
    luck: int = 0
    weapons: tuple[Weapon, ...] = ()
    #: The AP of a grenade or a claw, which is used on vehicles at arm's length.
    close_ap: int = 0
    power: Power | None = None

    @property
    def grade(self) -> int:
        """0 for plain troops, 1 for those with special weapons and 2 for heroes."""
        return 2 if self.hero else int(any(weapon.special for weapon in self.weapons))


class Hull(Model):
    """What a vehicle or a mech has besides its one figure."""

    mobility: Mobility
    flank: int
    seats: int = 0
    #: For each weapon, the degrees that its turret is turned from the front, or None if fixed.
    turrets: tuple[float | None, ...] = ()
    stuck: bool = False
    immobilized: bool = False
    #: How many times its sights, its armor and its running gear have been damaged.
    sights_hit: int = 0
    breached: int = 0
    battered: int = 0


class Go(Model):
    """What a unit has done in this turn."""

    #: It has had its order in this phase.
    done: bool = False
    moved: bool = False
    #: The inches of movement that it has spent, and whether that was too many to shoot after.
    used: float = 0
    ran: bool = False
    #: It has shot, or given up its shot.
    shot: bool = False
    #: Troops have got in or out on the understanding that it stays where it is.
    held: bool = False
    hunker: int = 0
    #: It has failed its test to hunker down.
    hunker_failed: bool = False
    bonus: Bonus = "cover"
    #: How reckless it will be, once that is settled; and is, now that the fighting has begun.
    pledge: int | None = None
    reckless: int = 0
    #: The phase in which it takes a Valorous Action.
    valorous: str = ""
    charged: tuple[str, ...] = ()
    fought: tuple[str, ...] = ()


class Unit(Piece):
    """A squad, a vehicle or a mech."""

    figures: list[Soldier]
    hull: Hull | None = None
    #: Its standard and its maximum move.
    speed: tuple[float, float] = (4, 8)
    shaken: bool = False
    #: The turns in whose End Phases it recovers.
    pinned_until: int = 0
    suppressed_until: int = 0
    broken: bool = False
    prone: bool = False
    overwatch: bool = False
    go: Go = Go()

    def refresh(self) -> None:
        self.go = Go(bonus=self.go.bonus) if self.overwatch else Go()

    def restore(self) -> None:
        self.rally()
        self.prone = self.overwatch = False
        if self.hull:
            self.hull = Hull(
                **self.hull.model_dump(include={"mobility", "flank", "seats", "turrets"})
            )

    def rally(self) -> None:
        self.shaken = self.broken = False
        self.pinned_until = self.suppressed_until = 0

    def supposing(self, **done: Any) -> Self:
        """Return a copy of it that has done something more in this turn."""
        return self.model_copy(update={"go": self.go.model_copy(update=done)})

    @property
    def living(self) -> list[Soldier]:
        return [figure for figure in self.figures if figure.alive]

    @property
    def morale(self) -> Morale:
        states = (self.shaken, self.pinned_until, self.suppressed_until, self.broken)
        return Morale(max((n for n, state in enumerate(states, 1) if state), default=0))

    @property
    def valor(self) -> int:
        return sum(figure.valor for figure in self.living)

    @property
    def grit(self) -> int:
        return sum(figure.grit for figure in self.living)

    @property
    def mobility(self) -> Mobility | None:
        return self.hull.mobility if self.hull else None

    @property
    def armored(self) -> bool:
        """It takes penetration tests rather than saves: any vehicle but a mech."""
        return self.mobility not in (None, "mech")

    @property
    def flies(self) -> bool:
        return self.mobility == "flier"

    @property
    def outline(self) -> Outline | None:
        return _OUTLINES[self.hull.mobility] if self.hull else None

    @property
    def gait(self) -> str:
        return AIR if self.flies else "vehicle" if self.armored else "foot"

    @property
    def seats(self) -> int:
        return self.hull.seats if self.hull else 0

    @property
    def immobilized(self) -> bool:
        return bool(self.hull and self.hull.immobilized)

    @property
    def stuck(self) -> bool:
        return bool(self.hull and self.hull.stuck)

    @property
    def holds_ground(self) -> bool:
        return not self.broken

    @property
    def spent(self) -> bool:
        return self.go.done

    @property
    def status(self) -> Sequence[str]:
        hull, go = self.hull, self.go
        states = {
            self.morale.word.capitalize(): self.morale,
            "Immobilized": self.immobilized,
            "Stuck": self.stuck,
            "Breached": hull and hull.breached,
            "Sights hit": hull and hull.sights_hit,
            "Overwatch": self.overwatch,
            f"Hunkered {go.hunker}": go.hunker,
            f"Reckless {go.reckless}": go.reckless,
            "Prone": self.prone,
            "Ran": go.ran,
        }
        return [word for word, holds in states.items() if holds]

    def details(self) -> Iterator[str]:
        kinds = Counter(self._line(figure) for figure in self.living or self.figures)
        yield "; ".join(f"{n} × {name}" for name, n in Counter(f.name for f in self.living).items())
        yield from kinds
        if any(figure.hero for figure in self.living):
            yield "Valor shifts a die by 1, goes first or rallies; Grit steadies; Luck is a 6+ save"
        yield f"Moves {inches(self.speed[0])}, or {inches(self.speed[1])} without shooting"
        for weapon, turned in zip(
            self.figures[0].weapons, self.hull.turrets if self.hull else (), strict=False
        ):
            if turned is not None:
                way = (
                    f"{abs(turned):.0f}° {'right' if turned > 0 else 'left'}" if turned else "ahead"
                )
                yield f"Its {weapon.name} is in a turret, which points {way}"

    def _line(self, figure: Soldier) -> str:
        armor = f"{figure.armor}+"
        if self.hull and self.armored:
            lost = 2 * self.hull.breached
            armor = f"{figure.armor - lost}, flank {self.hull.flank - lost}"
        stats = f"Fight {figure.fight}, Shoot {figure.shoot}+, Quality {figure.quality}+"
        points = f"; Valor {figure.valor}, Grit {figure.grit}, Luck {figure.luck}" * figure.hero
        kit = [*map(str, figure.weapons), *[f"close AP {figure.close_ap}"] * bool(figure.close_ap)]
        kit += [figure.power.name] if figure.power else []
        return f"{figure.name}: {stats}, Armor {armor}{points}; {listed(kit) or 'unarmed'}"
