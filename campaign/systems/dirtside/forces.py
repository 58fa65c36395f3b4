"""A unit: a platoon of vehicles, of infantry or of both, with its leader and its nerve."""

from collections import Counter
from collections.abc import Iterator, Sequence
from string import ascii_lowercase
from typing import Literal, Self

from campaign.kit.pieces import Piece
from campaign.systems.dirtside.elements import TROOPS, Altitude, Element, Stand, gap, guide
from campaign.table import grid
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.paths import SLACK
from campaign.text import counted, listed

Quality = Literal["green", "regular", "veteran"]
QUALITIES: tuple[Quality, ...] = ("green", "regular", "veteran")
ROUTED, BROKEN, SHAKEN, STEADY, CONFIDENT = range(5)
CONFIDENCE = ("Routed", "Broken", "Shaken", "Steady", "Confident")

MOST_ELEMENTS = len(ascii_lowercase)
#: The widest gaps between a unit's vehicles, and between its troops and their transport.
INTEGRITY, TETHER = 3, 10


class Unit(Piece):
    """A platoon. Its `position` is that of the token that the others keep station on."""

    figures: list[Element]
    quality: Quality = "regular"
    leadership: int = 2
    #: Its quality and leadership are still to be drawn.
    undrawn: bool = False
    confidence: int = CONFIDENT
    cybertank: bool = False
    #: It may panic at first contact, whatever its quality.
    panics: bool = False
    #: It is its side's command unit, and its leader is the commander.
    commander: bool = False
    #: It has a prepared position that is not on the table yet.
    digs_in: bool = False
    #: The unit that it was split from, or that was split from it.
    kin: str | None = None

    activated: bool = False
    under_fire: bool = False
    #: Its Under Fire marker is old enough to come off as this activation ends.
    recovering: bool = False
    panicked: bool = False
    evading: bool = False
    turret_down: bool = False
    popped_up: bool = False
    #: Air defence has cut this activation short.
    aborted: bool = False
    #: In this activation it has passed its test to move; or has failed it, or broken on the way.
    steeled: bool = False
    balked: bool = False
    #: Its last activation took it toward the enemy; and this one has.
    advancing: bool = False
    advanced: bool = False
    #: It has had a casualty; and the last unit to attack it.
    blooded: bool = False
    attacker: str | None = None
    #: The air defence vehicles that have engaged it in this turn.
    engaged_by: tuple[str, ...] = ()
    #: It will fire on the unit that is moving, at its last chance. Only its own side knows.
    tracking: bool = False

    @property
    def elements(self) -> list[Element]:
        return [element for element in self.figures if element.hurt < element.wounds]

    @property
    def vehicles(self) -> list[Element]:
        return [element for element in self.elements if element.design]

    @property
    def on_foot(self) -> list[Element]:
        return [element for element in self.elements if element.team and not element.carrier]

    @property
    def riders(self) -> list[Element]:
        return [element for element in self.elements if element.carrier]

    @property
    def stands(self) -> list[Stand]:
        """Its tokens, whether or not they have been put down."""
        stands = [Stand(vehicle.id, (vehicle,)) for vehicle in self.vehicles]
        teams = sorted(self.on_foot, key=lambda team: team.factor)
        return [*stands, Stand(TROOPS, teams)] if teams else stands

    @property
    def troops(self) -> Stand | None:
        return next((stand for stand in self.stands if stand.key == TROOPS), None)

    @property
    def footprints(self) -> list[Disc]:
        """A hidden unit takes up no ground, or others would be seen to avoid it."""
        shown = self.elements if self.position and not self.hidden else ()
        return list(dict.fromkeys(element.disc for element in shown if element.position))

    @property
    def gait(self) -> str:
        return min((s.lead for s in self.stands), key=_slowness, default=self.figures[0]).gait

    @property
    def dismounted(self) -> bool:
        """It counts as infantry: it has troops on foot, or in soft transport."""
        soft = {v.id for v in self.vehicles if v.design and not v.design.armour}
        return bool(self.on_foot) or any(rider.carrier in soft for rider in self.riders)

    @property
    def altitude(self) -> Altitude | None:
        return next((vehicle.altitude for vehicle in self.vehicles if vehicle.factor), None)

    @property
    def disorganised(self) -> bool:
        return not in_integrity([v.disc for v in self.vehicles if v.position and v.factor])

    @property
    def holds_ground(self) -> bool:
        return not self.hidden and any(not stand.lead.altitude for stand in self.stands)

    @property
    def rating(self) -> str:
        return "Cybertank" if self.cybertank else f"{self.quality.capitalize()} {self.leadership}"

    @property
    def makeup(self) -> str:
        """What is left of it, in few words. Its teams are counted together."""
        kinds = Counter("team" if element.team else element.name for element in self.elements)
        left = listed(counted(count, name) for name, count in kinds.items()) or "No one"
        return left + f" (of {len(self.figures)})" * bool(self.lost)

    @property
    def spent(self) -> bool:
        return self.activated

    @property
    def status(self) -> Sequence[str]:
        flags = {
            "Panic": self.panicked,
            CONFIDENCE[self.confidence]: self.confidence < CONFIDENT,
            "Under Fire": self.under_fire,
            "Disorganised": self.disorganised,
            "Evading": self.evading,
            "Turret down": self.turret_down,
            "High": self.altitude == "high",
            "Landed": self.altitude == "landed",
        }
        return [word for word, on in flags.items() if on]

    def element(self, element_id: str) -> Element | None:
        return next((element for element in self.elements if element.id == element_id), None)

    def aboard_of(self, vehicle: Element) -> list[Element]:
        return [rider for rider in self.riders if rider.carrier == vehicle.id]

    def gap_from(self, other: "Unit") -> float:
        """Return the inches between the nearest two tokens of it and another unit."""
        return min(gap(own.disc, theirs.disc) for own in self.stands for theirs in other.stands)

    def refresh(self) -> None:
        self.activated, self.engaged_by = False, ()

    def restore(self) -> None:
        self.confidence = CONFIDENT
        self.under_fire = self.panicked = self.evading = self.turret_down = False
        for element in self.elements:
            element.damaged = element.immobile = element.systems_down = False

    def rest(self) -> None:
        """Forget what lasts only as long as one activation."""
        self.popped_up = self.aborted = self.tracking = self.recovering = self.advanced = False
        self.steeled = self.balked = False
        for element in self.figures:
            element.used, element.moved, element.acted = 0, False, False

    def letter(self) -> None:
        """Give each element its id, as when some have joined or left."""
        renamed = {}
        for element, letter in zip(self.figures, ascii_lowercase, strict=False):
            renamed[element.id] = self.id + letter
            element.id = self.id + letter
        for element in self.figures:
            element.carrier = renamed.get(element.carrier) if element.carrier else None

    def take_station(self) -> None:
        """Bring its position up to date with those of its tokens."""
        if stands := self.stands:
            lead = guide(stands)
            self.position, self.radius = lead.at, lead.radius

    def copied(self) -> Self:
        """Return a copy whose elements can be changed, to see what would come of it."""
        return self.model_copy(update={"figures": [e.model_copy() for e in self.figures]})

    def imagined(self, at: Point) -> Self:
        unit = self.copied()
        unit.position = at
        for stand in unit.stands if self.position else ():
            if stand.lead.factor:
                x, y = (stand.at[axis] + at[axis] - self.at[axis] for axis in (0, 1))
                stand.put(grid.rounded((x, y)))
        return unit

    def alone(self, stand: Stand) -> Self:
        """Return one of its tokens as if that were the whole unit."""
        keys = {"figures": list(stand.elements), "position": stand.at, "radius": stand.radius}
        return self.model_copy(update=keys)

    def as_the_enemy_sees_it(self) -> Self:
        figures = [e.model_copy(update={"leader": False}) if e.leader else e for e in self.figures]
        return self.model_copy(update={"standing": {}, "tracking": False, "figures": figures})

    def details(self) -> Iterator[str]:
        kinds: dict[str, list[Element]] = {}
        for element in self.elements:
            kinds.setdefault(element.name, []).append(element)
        strength = listed(counted(len(alike), name) for name, alike in kinds.items())
        role = ", command unit" * self.commander
        yield f"{self.rating}{role}, {CONFIDENCE[self.confidence]}: {strength or 'no one'}"
        for name, alike in kinds.items():
            first = alike[0]
            card = first.design.described() if first.design else (w.words for w in first.arms)
            yield f"{name[0].upper()}{name[1:]}: {', '.join(card) or 'sidearms'}"
            yield "; ".join(map(_whereabouts, alike))


def in_integrity(vehicles: Sequence[Disc]) -> bool:
    """Return whether each of some vehicles is near enough to another."""
    return len(vehicles) < 2 or all(
        any(gap(one, other) <= INTEGRITY + SLACK for other in vehicles if other is not one)
        for one in vehicles
    )


def _slowness(element: Element) -> float:
    return element.factor or float("inf")


def _whereabouts(element: Element) -> str:
    where = f" in {element.carrier}" if element.carrier else ""
    if element.position and element.design:
        ahead = grid.compass(element.facing)
        where = f" at {grid.reference(element.at)} facing {ahead}"
    notes = ", ".join([*["leader"] * element.leader, *element.markers])
    return f"{element.id}{where}" + f" ({notes})" * bool(notes)
