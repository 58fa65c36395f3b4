"""When a Morale Check is taken, with what dice, and what comes of it."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import TEAM_LEADER, Figure, Unit
from campaign.systems.tomorrows_war.rules import sight
from campaign.systems.tomorrows_war.rules.checks import LOWEST_DIE, TARGET, shifted
from campaign.systems.tomorrows_war.rules.shot import Shot

INTIMIDATING_AP = 3
TERRIFYING_AP = 4
#: Confident troops ignore suppressive fire of fewer dice.
SUPPRESSING_DICE = 3
#: Irregulars check for any salvo or air strike that falls within so many inches.
NEAR_MISS_RANGE = 6.0


@dataclass(frozen=True)
class Trigger:
    """A reason to check morale."""

    why: str
    #: Failure Pins. Otherwise it only Suppresses.
    pins: bool = True
    shift: int = 0
    #: Failure forces a Pull Back.
    routs: bool = False


FLAME = Trigger("flame", routs=True)
CASUALTIES = Trigger("casualties")
CIVILIAN_HIT = Trigger("hitting a civilian")
PRISONER_HIT = Trigger("hitting a prisoner")
NEAR_MISS = Trigger("a near miss")
UNSUPERVISED = Trigger("losing touch with its Control unit")


def before_the_dice(shot: Shot) -> Trigger | None:
    """Return the one check that being fired on calls for, if any does."""
    confidence = marks.confidence(shot.target)
    if shot.target.vehicle:
        shelled = any(weapon.at for weapon in shot.weapons) and shot.mounted
        return Trigger("Low Confidence") if shelled and confidence == "low" else None
    heaviest = max(shot.weapons, key=lambda w: (w.ap, w.intimidating), default=None)
    if heaviest and heaviest.ap >= (TERRIFYING_AP if confidence == "high" else INTIMIDATING_AP):
        return Trigger(f"{heaviest.name} fire")
    if confidence == "low":
        return Trigger("Low Confidence")
    if shot.target.leaderless:
        return Trigger("having no leader")
    if any(figure.weapon and figure.weapon.kind == "flame" for figure in shot.target.fighters):
        return Trigger("carrying a flamethrower")
    feared = (w for w in shot.weapons if w.intimidating or w.ap >= INTIMIDATING_AP)
    if weapon := next(feared, None):
        return Trigger(f"{weapon.name} fire", pins=False)
    return dread(shot.firer, shot.target)


def dread(attacker: Unit, unit: Unit) -> Trigger | None:
    """Return the check for being attacked by an Intimidating unit, or by powered armour."""
    outclassed = marks.total(attacker, "powered") and not marks.total(unit, "powered")
    if unit.vehicle or not (outclassed or marks.total(attacker, "intimidating")):
        return None
    what = "powered armour" if outclassed else "an Intimidating enemy"
    return Trigger(f"facing {what}", pins=False)


def suppression(shot: Shot, faces: Sequence[int]) -> Trigger | None:
    """Return the check that fire which has hit no one calls for, if any."""
    if not shot.suppressive or max(faces) < TARGET:
        return None
    confidence = marks.confidence(shot.target)
    if confidence == "low":
        return Trigger("suppression", pins=False, shift=-1)
    if confidence == "confident" and len(faces) >= SUPPRESSING_DICE:
        return Trigger("suppression", pins=False)
    return None


def unshakeable(unit: Unit) -> bool:
    """Return whether a unit takes no Morale Checks: it is mindless, or has its own table."""
    aircraft = unit.hull is not None and unit.hull.mobility == "vtol"
    mindless = marks.total(unit, "dumb") or (unit.robotic and unit.operator)
    return bool(aircraft or mindless or marks.has(unit, "frenzied"))


def commander(battle: Battle, unit: Unit) -> Figure | None:
    """Return whose Morale a unit uses: the senior leader with it or in sight, then the nearest."""
    own = unit.leader
    if unit.irregular or unit.aboard or unit.robotic:
        return own
    outranks = max(TEAM_LEADER, own.command if own else 0)
    higher = [
        (-leader.command, unit.range_to(other), index, leader)
        for index, other in enumerate(battle.force(unit.side))
        if (leader := other.leader) and leader.command > outranks
        if not (other.hidden or other.irregular)
        if sight.sees(battle.ground, unit, other)
    ]
    return min(higher)[-1] if higher else own


def morale_pool(battle: Battle, unit: Unit, shift: int = 0) -> Pool:
    """Return the dice of a unit's Morale Check, where it stands."""
    return morale_dice(unit, commander(battle, unit), shift)


def morale_dice(unit: Unit, leader: Figure | None, shift: int = 0) -> Pool:
    """Return a Morale die for each figure that can fight, of its leader's type if it has one."""
    size = sum(not figure.robot for figure in unit.fighters) or len(unit.fighters)
    figures = "figure" if size == 1 else "figures"
    if unit.robotic:
        return Pool(unit.morale, (Reason(size, "robot" if size == 1 else "robots"),))
    notes = marks.notes(unit, "morale")

    def rolled(die: int) -> int:
        return shifted(marks.stepped(unit, "morale", die, (6, 8, 10, 12)), shift)

    if leader and leader.morale != unit.morale:
        led = Reason(size, f"{figures} led by {leader.name}")
        return Pool(rolled(leader.morale), (led,), notes=notes)
    die = rolled(unit.morale)
    own = (rolled(figure.morale) for figure in unit.fighters if unit.mixed_dice)
    return Pool(die, (Reason(size, figures),), tuple(s for s in own if s != die), notes)


def would_break(battle: Battle, unit: Unit) -> bool:
    """Return whether being Shaken would take an Irregular unit's Morale below D6."""
    return morale_pool(battle, unit).die == LOWEST_DIE


def shrinks_on(unit: Unit, enemy: Unit | None) -> int:
    """Return the highest face of a Morale die on which a figure deserts. With 0, none does."""
    if not (unit.irregular and "shrinks" in unit.traits) or marks.total(unit, "blind-to-fear"):
        return 0
    return 2 if enemy and marks.has(enemy, "fearsome") else 1


def deserters(unit: Unit, count: int) -> list[Figure]:
    """Return who goes when a unit shrinks: gunners last of all, and leaders never."""
    led = (figure for figure in reversed(unit.fighters) if not figure.command)
    return sorted(led, key=lambda figure: figure.weapon is not None)[:count]


def stands(faces: Sequence[int]) -> bool:
    """Return whether there are more successes than failures."""
    return 2 * sum(face >= TARGET for face in faces) > len(faces)
