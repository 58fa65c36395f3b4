"""Units and their figures."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from campaign.kit import pieces
from campaign.model import Model
from campaign.referee.scene import Outline
from campaign.systems.forge_of_war.troops import CAPS, MOVES, Profile
from campaign.systems.forge_of_war.weapons import Weapon
from campaign.text import counted, inches

#: The order in which figures are usually lost.
Role = Literal["basic", "special", "leader"]

#: Troops with this much armour are powered, and heavier ones cannot change stance.
POWER_ARMOUR = 4
_CAUTIOUS_MOVE = 3
#: One dismounted rider in so many holds the mounts.
_HOLDERS = 4
_MEANS = {
    "Withdrawing": "each further failure costs a marker",
    "Covering": "it can fire at an enemy that moves",
    "Hiding": "+2 AV, but it does not react",
    "Cautious": '+1 AV, -1 SV, and moves of 3"',
    "Not set up": "its heavy weapons must be set up before they fire",
    "Concealed": "it cannot be fired at through its cover until it fires",
}


class Figure(pieces.Figure):
    """One soldier, or a vehicle."""

    role: Role = "basic"
    #: The name of one of its unit's `weapons`.
    weapon: str | None = None
    #: What a leader lends to his unit.
    cv: int | None = None


class Mount(Model):
    """One of a vehicle's weapons."""

    weapon: str
    turret: bool = True
    wrecked: bool = False


class Hull(Model):
    """What makes a unit a vehicle."""

    outline: Outline
    mounts: list[Mount]
    #: The moderate damage that it can still shrug off.
    wounds: int = 0
    immobilized: bool = False


class Gun(NamedTuple):
    """A weapon that is ready to fire."""

    weapon: Weapon
    turret: bool = False


class Unit(pieces.Piece):
    """A squad, a lone leader, a monster or a vehicle."""

    figures: list[Figure]
    profile: Profile
    #: A cavalry unit's profile on foot, or once it has dismounted its profile in the saddle.
    other_profile: Profile | None = None
    weapons: dict[str, Weapon] = {}
    hull: Hull | None = None
    melee_value: int = 0
    grenades: bool = False
    jump: bool = False
    terrifying: bool = False
    commander: bool = False

    markers: int = 0
    cautious: bool = False
    hiding: bool = False
    #: Its heavy weapons are set up.
    deployed: bool = True
    #: It is in cover that has not been blown.
    concealed: bool = False
    floor: int = 0
    #: The modifier to its covering fire, if it is giving any.
    covering: int | None = None
    #: The enemies that it is locked with, in the order that they met.
    engaged: tuple[str, ...] = ()
    withdrawing: bool = False
    #: It has wiped out an enemy since it was last tried.
    triumphant: bool = False

    #: What it has done in this turn.
    tried: bool = False
    moved: float = 0
    tested: bool = False
    gave_cover: bool = False
    #: The cover that it has against each enemy that has charged it in this turn.
    sheltered: dict[str, int] = {}

    def refresh(self) -> None:
        self.tried, self.moved, self.tested, self.gave_cover = False, 0, False, False
        self.sheltered = {}

    def restore(self) -> None:
        self.markers, self.covering, self.engaged, self.floor = 0, None, (), 0
        self.cautious = self.hiding = self.withdrawing = self.triumphant = False
        self.deployed = True
        if self.hull:
            self.hull.immobilized = False
            for mount in self.hull.mounts:
                mount.wrecked = False

    @property
    def spent(self) -> bool:
        return self.tried

    @property
    def outline(self) -> Outline | None:
        return self.hull.outline if self.hull else None

    @property
    def makeup(self) -> str:
        if self.hull:
            what = "Transport" if self.seats else self.profile.type.capitalize()
            return f"{what}, AV{self.profile.av}"
        first, *others = self.figures
        if others or first.wounds == 1:
            return super().makeup
        return f"{first.wounds - first.hurt} of {first.wounds} wounds left"

    @property
    def gait(self) -> str:
        gaits = {"cavalry": "mounted", "armour": "armour", "vehicle": "vehicle"}
        return gaits.get(self.profile.type, "foot")

    @property
    def seats(self) -> int:
        return self.profile.seats if self.hull else 0

    @property
    def immobilized(self) -> bool:
        return bool(self.hull and self.hull.immobilized)

    @property
    def cv(self) -> int:
        """Its Command Value, which is its leader's while he lives."""
        return next((f.cv for f in self.figures if f.cv and f.alive), self.profile.cv)

    @property
    def cap(self) -> int:
        return CAPS[self.profile.training]

    @property
    def room(self) -> int:
        """How many more markers it can carry."""
        return max(0, self.cap - self.markers)

    @property
    def full_move(self) -> int:
        return self.profile.move or MOVES[self.profile.type]

    @property
    def rate(self) -> int:
        """The inches in one of its moves, as it is now."""
        if self.immobilized:
            return 0
        return min(_CAUTIOUS_MOVE, self.full_move) if self.cautious else self.full_move

    @property
    def halved(self) -> bool:
        return 2 * self.alive <= len(self.figures)

    @property
    def shattered(self) -> bool:
        """It is down to a third of its figures."""
        return 3 * self.alive <= len(self.figures)

    @property
    def infantry(self) -> bool:
        return self.profile.type == "infantry"

    @property
    def dismounted(self) -> bool:
        return self.infantry and self.other_profile is not None

    @property
    def fighters(self) -> list[Figure]:
        """Its living figures, the basic ones first, less any who are holding mounts."""
        living = sorted((f for f in self.figures if f.alive), key=lambda f: f.role != "basic")
        return living[len(living) // _HOLDERS * self.dismounted :]

    @property
    def armed(self) -> bool:
        """It still has a ranged weapon, whether or not that is ready."""
        return bool(self.guns) if self.hull else any(f.weapon for f in self.fighters)

    @property
    def burdened(self) -> bool:
        """It has weapons that must be set up and crewed."""
        if self.hull or self.profile.av >= POWER_ARMOUR:
            return False
        return any(self.weapons[f.weapon].heavy for f in self.fighters if f.weapon)

    @property
    def guns(self) -> list[Gun]:
        """The weapons that it can fire as it is. A heavy weapon's second man fires nothing."""
        if self.hull:
            working = (mount for mount in self.hull.mounts if not mount.wrecked)
            return [Gun(self.weapons[mount.weapon], mount.turret) for mount in working]
        held = [self.weapons[f.weapon] if f.weapon else None for f in self.fighters]
        if self.burdened:
            held = _crewed(held) if self.deployed else [w for w in held if w and not w.heavy]
        return [Gun(weapon) for weapon in held if weapon]

    @property
    def status(self) -> Sequence[str]:
        states = {
            counted(self.markers, "marker"): self.markers,
            "In melee": self.engaged,
            "Withdrawing": self.withdrawing,
            "Immobilized": self.immobilized,
            "Covering": self.covering is not None,
            "Hiding": self.hiding,
            "Cautious": self.cautious,
            f"Floor {self.floor}": self.floor,
            "Dismounted": self.dismounted,
            "Concealed": self.concealed and not self.hidden,
            "Not set up": self.burdened and not self.deployed,
        }
        return [word for word, applies in states.items() if applies]

    def details(self) -> Iterator[str]:
        profile, hull = self.profile, self.hull
        fv = f"{profile.fv}({profile.attacks})" if profile.attacks > 1 else profile.fv
        av = f"{profile.av}({profile.av_modifier})" if hull else profile.av
        wounds = hull.wounds if hull else profile.wounds or 1
        what = f"{profile.training} {profile.type}"
        what = what.capitalize() if hull else f"{len(self.figures)} {what}"
        yield f"{what}, CV{self.cv} SV{profile.sv} FV{fv} AV{av} W{wounds}"
        yield f"Moves {inches(self.full_move)}; carries up to {counted(self.cap, 'D-marker')}"
        held = [m.weapon for m in hull.mounts if not m.wrecked] if hull else []
        held += [f.weapon for f in self.figures if f.alive and f.weapon]
        for name, count in Counter(held).items():
            yield f"{count} × {name}: {self.weapons[name]}"
        traits = {
            "Force Commander": self.commander,
            "Terrifying": self.terrifying,
            "Grav or hover" if hull else "Jump packs": self.jump,
            "Grenades": self.grenades,
            f"Melee weapons +{self.melee_value}": self.melee_value,
            **{f"Led by {f.name}": f.alive for f in self.figures if f.role == "leader"},
        }
        if any(traits.values()):
            yield "; ".join(trait for trait, has in traits.items() if has)
        yield from (f"{word}: {_MEANS[word]}" for word in self.status if word in _MEANS)


def _crewed(held: Sequence[Weapon | None]) -> list[Weapon | None]:
    """Return the weapons that are fired, once each that needs a second man has one."""
    served = [weapon for weapon in held if weapon and weapon.heavy and not weapon.sniper]
    others = [weapon for weapon in held if weapon not in served]
    manned = served[: len(held) // 2]
    idle = len(served) - len(manned)
    return [*others[max(0, len(manned) - idle) :], *manned]
