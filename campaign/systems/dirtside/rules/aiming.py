"""Who can fire at whom, and how a unit's fire is shared out when no one says otherwise."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.country import ALOFT, Screen
from campaign.systems.dirtside.designs import Face
from campaign.systems.dirtside.elements import Element, gap
from campaign.systems.dirtside.forces import ROUTED, Unit
from campaign.systems.dirtside.house import House
from campaign.systems.dirtside.rules import shots
from campaign.systems.dirtside.rules.chits import Chances
from campaign.systems.dirtside.rules.shots import Posture, Shot
from campaign.systems.dirtside.weapons import APSW, Weapon
from campaign.table import grid
from campaign.table.grid import Point
from campaign.table.paths import SLACK

#: As what an element is told to do with its fire.
HOLD = "hold"
#: What harm short of a kill is worth beside one, and just putting a unit Under Fire.
_HARM, _SUPPRESSION = 0.4, 0.01


class Sighted(NamedTuple):
    """A shot that could be made, with the unit that it is at and its odds."""

    shot: Shot
    enemy: Unit
    chances: Chances
    worth: float

    @property
    def key(self) -> str:
        return f"{self.shot.target.id} {self.shot.weapon.name}"


def off_the_bow(element: Element, point: Point) -> float:
    """Return the degrees between the way that an element faces and a point."""
    return abs(grid.turn(element.facing, grid.bearing(element.at, point)))


def face(house: House, firer: Element, origin: Point, target: Element) -> Face:
    """Return the armour that fire from a point strikes."""
    if firer.flying:
        return "top"
    return "front" if off_the_bow(target, origin) <= house.front_arc / 2 + SLACK else "side"


def rise(unit: Unit, element: Element) -> int:
    """Return how far above its ground an element sees from."""
    return ALOFT * (element.altitude == "high" or (element.flying and unit.popped_up))


def under_the_sky(view: Battle, element: Element) -> bool:
    """Return whether an element on or near the ground can see, and be seen by, one far above."""
    return not view.ground.post(element.at).within


def screen(view: Battle, firer: Element, origin: Point, target: Element) -> Screen:
    """Return a target's cover. No crest hides it from the air, and nothing hides a flier."""
    if target.flying:
        return Screen()
    found = view.ground.screen(origin, target.disc)
    dug_in = found.dug_in or view.dug_in(target.at)
    return Screen(found.soft, found.urban, dug_in, found.crest and not firer.flying)


def posture(unit: Unit) -> Posture:
    """Return what a unit is doing that bears on fire at it."""
    return Posture(unit.evading, unit.turret_down, unit.popped_up, bool(unit.on_foot))


def splashed(view: Battle, shot: Shot) -> list[tuple[Unit, Element]]:
    """Return the other elements, of either side, that a hit would put in danger."""
    splash, burst = shot.weapon.kind.splash.get(shot.band or 0), shot.target.disc
    if splash is None or shot.target.flying or not shot.rolls_to_hit:
        return []
    return [
        (unit, element)
        for unit, element in view.exposed()
        if element.id != shot.target.id and not element.flying and under_the_sky(view, element)
        if gap(element.disc, burst) <= splash.inches + SLACK
    ]


def value(unit: Unit, element: Element) -> float:
    """Return how much it matters to destroy an element. What can do harm matters most."""
    if design := element.design:
        threat = 1 + design.size / 2 if design.weapons or design.ads else 0.7
        return threat * (0.6 if element.casualty else 1) + 0.6 * len(unit.aboard_of(element))
    return 1.5 if element.team and element.team.role in ("GMS", "APSW") else 1


def silenced(unit: Unit) -> str:
    """Return why a unit cannot fire at all, if it cannot."""
    reasons = {
        "has panicked": unit.panicked,
        "is evading": unit.evading,
        "is turret down": unit.turret_down,
        "has been driven off": unit.aborted,
        "is Routed": unit.confidence == ROUTED and unit.dismounted,
    }
    return next((why for why, holds in reasons.items() if holds), "")


class Aim:
    """The shots that one unit has, from where it stands."""

    def __init__(
        self,
        view: Battle,
        unit: Unit,
        enemies: Sequence[Unit] | None = None,
        intends: Mapping[str, float] | None = None,
    ) -> None:
        """Its elements may be about to use some movement factors, which it `intends`."""
        self.view, self.unit, self._intends = view, unit, intends or {}
        known = view.shown(1 - unit.side) if enemies is None else enemies
        routed = unit.confidence == ROUTED
        self._targets = [
            (enemy, element)
            for enemy in known
            if not routed or enemy.id == unit.attacker
            for element in enemy.elements
            if not element.carrier and element.altitude != "high"
        ]
        self._points = tuple(element.at for _, element in self._targets)
        self._postures = {enemy.id: posture(enemy) for enemy in known}

    @cached_property
    def options(self) -> dict[str, list[Sighted]]:
        """Every shot of each element that has any, the nearest first."""
        able = () if silenced(self.unit) else self.unit.elements
        found = {element.id: list(self._sighted(element)) for element in able}
        return {
            firer: sorted(options, key=lambda option: option.shot.range)
            for firer, options in found.items()
            if options
        }

    @property
    def enemies(self) -> list[Unit]:
        """The units that it can fire at, the most promising first."""
        found = {o.enemy.id: o.enemy for options in self.options.values() for o in options}
        return sorted(found.values(), key=lambda enemy: -promise(self.volley(enemy.id), enemy.id))

    def volley(self, target: str | None, picks: Mapping[str, str] | None = None) -> list[Sighted]:
        """Return a shot for each element: its pick, or at the target unit, or else at any other.

        Each takes what does the most good, allowing for what those before it are likely to kill.
        The surest to fire choose first, so that half a firefight is aimed as well as it can be.
        """
        volley: dict[str, Sighted] = {}
        standing: dict[str, float] = {}
        for firer, options in sorted(self.options.items(), key=lambda pair: _doubt(pair[1])):
            if (pick := (picks or {}).get(firer)) == HOLD:
                continue
            picked = [option for option in options if option.key == pick]
            wanted = picked or [option for option in options if option.enemy.id == target]
            best = max(
                wanted or options,
                key=lambda o: round(o.worth * standing.get(o.shot.target.id, 1), 6),
            )
            victim = best.shot.target.id
            volley[firer] = best._replace(worth=best.worth * standing.get(victim, 1))
            standing[victim] = standing.get(victim, 1) * (1 - best.chances.kill)
        return [volley[firer] for firer in self.options if firer in volley]

    def _sighted(self, firer: Element) -> Iterator[Sighted]:
        view, house = self.view, self.view.house
        body = self.unit.element(firer.carrier) if firer.carrier else firer
        if body is None or not (arms := self._arms(firer, body)):
            return
        reach = min(house.sight, max(weapon.reach for weapon in arms)) + SLACK
        ranges = [math.dist(body.at, point) for point in self._points]
        if not any(far <= reach for far in ranges):
            return
        used = firer.used + self._intends.get(firer.id, 0)
        hasty, harmless = used > firer.rated_factor / 2 + SLACK, bool(firer.carrier)
        for index, ((enemy, target), far) in enumerate(zip(self._targets, ranges, strict=True)):
            if far > reach or not self._sees(body, index):
                continue
            struck, cover = face(house, body, body.at, target), screen(view, body, body.at, target)
            for weapon in (w for w in arms if self._bears(body, w, target.at)):
                stance = self._postures[enemy.id]
                shot = Shot(
                    firer, weapon, target, far, struck, cover, stance, hasty, False, harmless
                )
                if shot.possible and not (harmless and target.design):
                    odds = shots.chances(shot, house.pot)
                    worth = (odds.kill + _HARM * odds.harm) * value(enemy, target)
                    yield Sighted(shot, enemy, odds, worth + _SUPPRESSION * bool(target.team))

    def _sees(self, body: Element, index: int) -> bool:
        ends = ((self.unit, body), self._targets[index])
        low = [element for unit, element in ends if not rise(unit, element)]
        if len(low) < len(ends):
            return all(under_the_sky(self.view, element) for element in low)
        return self.view.ground.clear(body.at, self._points, 0)[index]

    def _arms(self, firer: Element, body: Element) -> list[Weapon]:
        """Return the weapons that an element can use now."""
        design = body.design
        if firer.acted or firer.systems_down:
            return []
        if design and design.walks and self.view.ground.post(body.at).water:
            return []
        if firer.carrier:
            ports = design and design.armour and not design.flies
            return [w for w in firer.arms if ports and w.kind.method == "small arms"]
        return [weapon for weapon in firer.arms if not (weapon.mount == "fixed" and firer.moved)]

    def _bears(self, body: Element, weapon: Weapon, point: Point) -> bool:
        house, walker = self.view.house, bool(body.design and body.design.walks)
        if weapon.mount == "fixed":
            return off_the_bow(body, point) <= house.fixed_arc / 2 + SLACK
        if weapon.mount == "limited" or (walker and weapon.kind.method != "small arms"):
            return off_the_bow(body, point) <= house.limited_arc / 2 + SLACK
        return True


def _doubt(options: Sequence[Sighted]) -> int:
    """Return 0 for an element that is sure to fire, 1 for an APSW team and 2 for riflemen."""
    arms = (option.shot.weapon for option in options if option.shot.in_firefight)
    return max((1 if weapon == APSW else 2 for weapon in arms), default=0)


def promise(volley: Sequence[Sighted], target: str | None = None) -> float:
    """Return what a volley is worth, or the part of it that is at one unit."""
    return sum(option.worth for option in volley if target in (None, option.enemy.id))


def losses(volley: Sequence[Sighted]) -> list[float]:
    """Return the chance that a volley destroys no element, one, two and so on."""
    spared: dict[str, float] = {}
    for option in volley:
        victim = option.shot.target.id
        spared[victim] = spared.get(victim, 1) * (1 - option.chances.kill)
    spread = [1.0]
    for lives in spared.values():
        pairs = zip([*spread, 0], [0, *spread], strict=True)
        spread = [same * lives + fewer * (1 - lives) for same, fewer in pairs]
    return spread
