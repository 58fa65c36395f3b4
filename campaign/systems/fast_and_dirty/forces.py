"""Units."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Self

from campaign.kit import pieces
from campaign.referee.scene import Outline
from campaign.systems.fast_and_dirty.figures import Character, Figure, Hull, Mount
from campaign.systems.fast_and_dirty.house import POWERED, Suit
from campaign.systems.fast_and_dirty.ratings import (
    BASE_RANGES,
    QUALITIES,
    Marker,
    Mobility,
    Quality,
    Resolve,
)
from campaign.systems.fast_and_dirty.special.state import UnitState
from campaign.systems.fast_and_dirty.weapons import Weapon
from campaign.text import counted, inches, listed

__all__ = ["Figure", "Hull", "Mount", "Unit"]

_OUTLINES: Mapping[Mobility, Outline] = {
    "fly": "aircraft",
    "hover": "hover",
    "track": "tracked",
    "walk": "walker",
    "wheel": "wheeled",
    "warp": "hover",
}
_MEANS = {
    "Under Fire": "it fires worse and troops move slower, until it has next activated",
    "Pinned": "it cannot move or fire until it has next activated",
    "Broken": "it tests morale each time that it activates, and fires at -3",
    "Shaken": "it tests morale when it next activates",
    "Out of action": "it must pass a Quality test on two dice to act again",
    "Held back": "it can fire at an enemy that moves",
}


class Unit(pieces.Piece, UnitState):
    """A squad, a weapons team, a single figure or a vehicle."""

    figures: list[Figure]
    quality: Quality = "conscript"
    resolve: Resolve = "steady"
    suit: Suit = "light"
    armour: int = 1
    weapons: dict[str, Weapon] = {}
    hull: Hull | None = None
    #: How it gets about. See `country`.
    footing: str = "foot"
    traits: tuple[str, ...] = ()
    anti_tank_grenades: bool = False
    bunched: bool = False
    alien: bool = False
    #: What its squad leader adds to morale dice while he is fit.
    experience: int = 0
    character: Character | None = None
    #: The characters that are with it. The figure of one who is with troops is in their list.
    attached: list["Unit"] = []
    platoon: str | None = None
    commander: bool = False
    #: The ids of the units that it can activate along with itself.
    partners: tuple[str, ...] = ()

    marker: Marker = ""
    #: As last reckoned, for showing. See `rules.morale`.
    broken: bool = False
    #: Why it must test morale when it next activates, if it must.
    shaken: str = ""
    #: Levels of Resolve that it has lost for good.
    disheartened: int = 0
    last_stand: bool = False
    #: It will pass its next morale test; its comms are cut until it has next activated.
    inspired: bool = False
    jammed: bool = False
    #: The names of whatever it has had its one use of.
    used: tuple[str, ...] = ()
    #: The last turn in which it lost a figure, or had one hurt.
    bled: int | None = None
    #: Whether it moved in its last activation, and whether it has fired since that began.
    stirred: bool = False
    fired: bool = False
    #: Those who have fired on it since its last activation.
    fired_on_by: tuple[str, ...] = ()

    #: In this turn: its activations left, and its pace and the inches of its latest move.
    goes: int = 1
    pace: str = ""
    moved: float = 0
    held_back: bool = False
    #: What else it has done in this turn that it may do only once.
    done: tuple[str, ...] = ()
    #: The bearings from which it has been fired on.
    fired_from: tuple[float, ...] = ()

    #: In this activation: figures with other work, traits on loan, and states such as "wavering".
    busy: int = 0
    passing: tuple[str, ...] = ()
    moods: tuple[str, ...] = ()

    def refresh(self) -> None:
        self.goes, self.pace, self.moved, self.held_back = 1, "", 0, False
        self.done = self.fired_from = ()
        self.settle()
        self.special_refresh()
        for character in self.attached:
            character.refresh()

    def settle(self) -> None:
        """Drop whatever lasts only for an activation."""
        self.busy, self.passing, self.moods = 0, (), ()

    def use(self, name: str) -> None:
        """Note that it has had its one use of something."""
        self.used = tuple(dict.fromkeys((*self.used, name)))

    def restore(self) -> None:
        self.marker, self.shaken, self.disheartened = "", "", 0
        self.last_stand = self.jammed = self.held_back = False
        self.special_restore()
        if any(one.aboard != self.id for one in self.attached):
            # A referee has added it as a copy of another unit, whose characters stay with that.
            self.attached = []
            for figure in self.figures:
                figure.character = None
        if hull := self.hull:
            hull.immobilized = hull.disabled = hull.bogged = False
            hull.system_hits = 0

    def is_within(self, far: float, other: "Unit") -> bool:
        """Return whether another unit is so near, from centre to centre and as players are told."""
        return round(self.range_to(other), 1) <= far

    def but(self, **changes: object) -> Self:
        """Return a copy of it that differs, to see what it could then do."""
        return self.model_copy(update=changes)

    @property
    def spent(self) -> bool:
        return self.goes <= 0

    @property
    def vehicle(self) -> bool:
        return self.hull is not None

    @property
    def outline(self) -> Outline | None:
        return _OUTLINES[self.hull.mobility] if self.hull else None

    @property
    def gait(self) -> str:
        return self.footing

    @property
    def seats(self) -> int:
        return self.hull.seats if self.hull else 0

    @property
    def immobilized(self) -> bool:
        return bool(self.hull and self.hull.immobilized)

    @property
    def disabled(self) -> bool:
        return bool(self.hull and self.hull.disabled)

    @property
    def holds_ground(self) -> bool:
        return super().holds_ground and bool(self.fit) and not (self.disabled or self.bystander)

    @property
    def grade(self) -> int:
        """Its Quality, from 0 for Rabble to 3 for Elite."""
        return QUALITIES.index(self.quality)

    @property
    def powered(self) -> bool:
        return not self.hull and self.suit in POWERED

    @property
    def fit(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.fit]

    @property
    def wounded(self) -> list[Figure]:
        """The untreated wounded that it has with it."""
        return [figure for figure in self.figures if figure.untreated and not figure.behind]

    def carries(self, figure: Figure) -> str:
        """Return the kind of a figure's weapon. One with none is as good as any rifleman."""
        return self.weapons[figure.weapon].kind if figure.weapon else "basic"

    @property
    def crew(self) -> list[Figure]:
        """All who started out serving its heavy weapon."""
        return [figure for figure in self.figures if self.carries(figure) == "heavy"]

    @property
    def burdened(self) -> bool:
        return any(figure.fit for figure in self.crew)

    @property
    def team(self) -> bool:
        """It is a weapons team, or a squad of which only its team is left."""
        return self.burdened and all(f.character or self.carries(f) == "heavy" for f in self.fit)

    @property
    def leaderless(self) -> bool:
        return any(figure.leader and not figure.fit for figure in self.figures)

    @property
    def characters(self) -> list["Unit"]:
        """The fit characters that are with it, each as if he stood where it does."""
        shared = {"position": self.position, "marker": self.marker, "pace": self.pace}
        shared |= {"aboard": None}
        whole = (
            one.but(
                figures=one.figures or [f for f in self.figures if f.character == one.id], **shared
            )
            for one in self.attached
        )
        return [one for one in whole if one.fit]

    @property
    def own_traits(self) -> list[str]:
        """Its traits, with those that its figures and its characters lend it."""
        lent = [f.personality for f in self.figures if f.personality and f.fit]
        if self.attached and not self.hull:
            leaders = (one.character for one in self.characters if one.character)
            lent += [leader.bestows for leader in leaders if leader.bestows]
        return [*self.traits, *self.passing, *lent]

    @property
    def status(self) -> Sequence[str]:
        hull = self.hull
        states = {
            "Out of action": self.disabled,
            "Pinned": self.marker == "pinned",
            "Under Fire": self.marker == "under-fire",
            "Last Stand": self.last_stand,
            "Broken": self.broken,
            "Shaken": self.shaken,
            "Immobilized": self.immobilized,
            "Bogged": hull and hull.bogged,
            "Landed": hull and (hull.landed or hull.touched_down),
            "Held back": self.held_back,
            "Jammed": self.jammed,
            "Inspired": self.inspired,
        }
        return [*(word for word, applies in states.items() if applies), *self.special_status()]

    def details(self) -> Iterator[str]:
        yield from self._of_a_vehicle(self.hull) if self.hull else self._of_troops()
        if leader := self.character:
            yield f"{leader.leadership.capitalize()} {leader.branch} leader"
        if self.attached:
            yield f"With it: {listed(one.name for one in self.characters) or 'no one fit'}"
        if self.own_traits:
            yield "; ".join(dict.fromkeys(self.own_traits))
        if self.platoon:
            yield f"{'Commands' if self.commander else 'Part of'} {self.platoon}"
        yield from self.special_details()
        yield from (f"{word}: {_MEANS[word]}" for word in self.status if word in _MEANS)

    def _of_troops(self) -> Iterator[str]:
        base = inches(BASE_RANGES[self.quality])
        ratings = f"{self.quality.capitalize()} (base range {base}), {self.resolve.capitalize()}"
        suit = "no" if self.suit == "none" else self.suit
        yield f"{len(self.figures)} {ratings}, {suit} armour ({self.armour})"
        for name, count in Counter(f.weapon for f in self.fit if f.weapon).items():
            weapon = self.weapons[name]
            held = f"{name} with {count} crew" if weapon.kind == "heavy" else f"{count} × {name}"
            yield f"{held}: {weapon}"
        stable = sum(f.state == "stabilized" and not f.alive for f in self.figures)
        notes = {
            "Anti-tank grenades": self.anti_tank_grenades,
            "Bunched up": self.bunched,
            "Alien": self.alien,
            "Squad leader lost": self.leaderless,
            "Veteran squad leader": self.experience > 0 and not self.leaderless,
            "Inexperienced squad leader": self.experience < 0 and not self.leaderless,
            f"{len(self.wounded)} wounded": self.wounded,
            f"{stable} stabilized": stable,
            "Its medic is with the wounded": any(figure.behind for figure in self.figures),
            f"Resolve down {counted(self.disheartened, 'level')}": self.disheartened,
        }
        if any(notes.values()):
            yield "; ".join(note for note, applies in notes.items() if applies)

    def _of_a_vehicle(self, hull: Hull) -> Iterator[str]:
        armour = "/".join(str(hull.armour[arc]) for arc in ("front", "side", "rear"))
        armour += " (front/side/rear)"
        crew = f"{self.quality.capitalize()} crew"
        yield f"{crew}, {hull.mobility}, armour {armour}, {hull.control} fire control"
        for mount in hull.mounts:
            yield f"{mount.weapon} ({mount.mounting}): {self.weapons[mount.weapon]}"
