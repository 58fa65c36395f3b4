"""One element's shot at another: its range band, its dice and its chits."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from campaign.systems.dirtside.country import Screen
from campaign.systems.dirtside.designs import Design, Face, Team
from campaign.systems.dirtside.elements import Element
from campaign.systems.dirtside.house import Pot
from campaign.systems.dirtside.rules import chits, dice
from campaign.systems.dirtside.rules.chits import Chances, Draw
from campaign.systems.dirtside.rules.dice import LADDER, Die
from campaign.systems.dirtside.weapons import (
    ALL,
    BANDS,
    LONG,
    MEDIUM,
    RED,
    RED_YELLOW,
    YELLOW,
    Validity,
    Weapon,
)
from campaign.table.paths import SLACK

#: The valid points of small arms fire that destroy a vehicle with no armour.
SOFTSKIN = 5


class Posture(NamedTuple):
    """What a target's unit is doing that bears on a shot."""

    evading: bool = False
    turret_down: bool = False
    popped_up: bool = False
    #: It has troops on foot, so its APFCs are switched off.
    escorted: bool = False


@dataclass(frozen=True)
class Shot:
    """All that bears on one weapon's fire at one target."""

    firer: Element
    weapon: Weapon
    target: Element
    range: float
    face: Face = "front"
    screen: Screen = Screen()  # noqa: RUF009
    posture: Posture = Posture()  # noqa: RUF009
    #: The firer uses over half of its movement.
    hasty: bool = False
    #: It is made in a close assault.
    melee: bool = False
    #: It can only put its target Under Fire.
    harmless: bool = False

    @cached_property
    def band(self) -> int | None:
        """Its range band, which for a damaged vehicle's gun is the next one out."""
        kind = self.weapon.kind
        limits = kind.ranges[self.weapon.size]
        band = next((n for n, limit in enumerate(limits) if self.range <= limit + SLACK), None)
        if band is None or not (self.firer.damaged and kind.method == "gun"):
            return band
        return band + 1 if band < LONG else None

    @property
    def rolls_to_hit(self) -> bool:
        return self.weapon.kind.method in ("gun", "missile") and self.target.team is None

    @property
    def in_firefight(self) -> bool:
        """It is made only if the roll for its unit's fire effectiveness allows."""
        small_arms = self.weapon.kind.method == "small arms"
        return bool(self.firer.team) and small_arms and not self.harmless

    @property
    def possible(self) -> bool:
        kind, design = self.weapon.kind, self.target.design
        if self.band is None:
            return False
        if kind.method == "small arms":
            return design is None or not design.armour
        if design is None:
            effect = kind.infantry
            return bool(effect and self.band <= effect.band and self.range <= effect.reach + SLACK)
        return not self.rolls_to_hit or aim(self) is not None


def aim(shot: Shot) -> Die | None:
    """Return the firer's die, or None if it has dropped off the ladder."""
    if shot.weapon.kind.method == "missile":
        return dice.graded(shot.weapon.guidance, "guidance")
    assert shot.firer.design is not None
    assert shot.band is not None
    band = BANDS[shot.band] + " as damaged" * shot.firer.damaged
    die = dice.graded(shot.firer.design.fire_control)
    ranged = die.shifted(MEDIUM - shot.band, band) if shot.band != MEDIUM else None
    return (ranged or Die(die.sides, f"{die.why}, {band}")).shifted(-shot.hasty, "moving")


#: What gives a target a second die against guns, the best first.
_SECOND_DICE: Sequence[tuple[Die, Callable[[Shot], bool]]] = (
    (Die(12, "turret down"), lambda shot: shot.screen.crest and shot.posture.turret_down),
    (Die(10, "dug in"), lambda shot: shot.screen.dug_in),
    (Die(10, "hull down"), lambda shot: shot.screen.crest),
    (Die(8, "evading"), lambda shot: shot.posture.evading),
    (Die(6, "soft cover"), lambda shot: shot.screen.soft),
    (Die(6, "pop-up"), lambda shot: shot.posture.popped_up),
)


def signature(design: Design, *, sensors: bool) -> int:
    """Return a vehicle's effective signature. Active sensors raise it, and undo any stealth."""
    effective = design.basic_signature + (1 if sensors else -design.stealth)
    return max(1, min(len(LADDER), effective))


def guard(shot: Shot) -> list[Die]:
    """Return the target's dice, of which the highest counts."""
    design, sensors = shot.target.design, shot.target.sensors
    assert design is not None
    if shot.weapon.kind.method == "missile":
        ecm = dice.graded(None if sensors else design.ecm, "ECM")
        return [ecm, dice.graded(design.pds, "PDS")] if design.pds else [ecm]
    size = signature(design, sensors=sensors)
    seconds = [die for die, applies in _SECOND_DICE if applies(shot)]
    return [Die(LADDER[-size], f"signature {size}"), *seconds[:1]]


def draw(shot: Shot) -> Draw:
    """Return the chits that a hit draws."""
    weapon, kind, target = shot.weapon, shot.weapon.kind, shot.target.profile
    aloft = shot.target.flying
    if kind.method == "small arms":
        validity, cover = _against_cover(shot.screen, melee=shot.melee)
        soft = isinstance(target, Design)
        needs = target.soldiery.toughness if isinstance(target, Team) else SOFTSKIN
        count = shot.firer.team.assault_chits if shot.melee and shot.firer.team else weapon.size
        return Draw(count, validity, needs, armoured=False, specials=soft, why=cover, aloft=aloft)
    if isinstance(target, Team):
        assert kind.infantry is not None
        count, needs = kind.infantry.chits or weapon.size, target.soldiery.toughness
        return Draw(count, kind.infantry.validity, needs, armoured=False, specials=False)
    fitted = set(_defences(target, shot.posture))
    why = next((name for name in kind.defences if name in fitted), "")
    validity = kind.defences[why] if why else kind.validity[shot.band or 0]
    bare = kind.plunges and target.open_top
    armour, value = (
        ("open top", 0) if bare else (f"{shot.face} armour", target.armour_on(shot.face))
    )
    return Draw(weapon.size, validity, value, True, True, armour, why, aloft)


def _defences(design: Design, posture: Posture) -> Iterator[str]:
    yield design.plating
    if design.apfc and not posture.escorted:
        yield "APFC"


def _against_cover(screen: Screen, *, melee: bool) -> tuple[Validity, str]:
    """Return the chits that count for small arms, and the cover that makes it so."""
    if screen.dug_in or screen.urban:
        return RED if melee else YELLOW, "dug in" if screen.dug_in else "urban"
    if screen.soft or screen.crest:
        return RED_YELLOW if melee else RED, "soft cover"
    return ALL if melee else RED_YELLOW, "in the open"


def hits(shot: Shot) -> tuple[float, ...]:
    """Return the chance of no hits, of one, and so on."""
    barrels = shot.weapon.barrels
    if shot.rolls_to_hit and (die := aim(shot)):
        return dice.wins(die.sides, tuple(other.sides for other in guard(shot)), barrels)
    return (*[0.0] * barrels, 1.0)


def chances(shot: Shot, pot: Pot) -> Chances:
    """Return how likely a shot is to destroy its target, or else to harm it."""
    if shot.harmless:
        return Chances()
    each, kill, spared = chits.chances(pot, draw(shot)), 0.0, 0.0
    for count, chance in enumerate(hits(shot)):
        goes_on, unhurt = 1 - each.kill - each.misfire, 1 - each.kill - each.misfire - each.harm
        kill += chance * sum(each.kill * goes_on**earlier for earlier in range(count))
        spared += chance * (unhurt**count + sum(each.misfire * unhurt**n for n in range(count)))
    return Chances(kill, max(0, 1 - kill - spared))
