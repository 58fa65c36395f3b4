"""The dice of an explosion or an air strike against one unit."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.marks.mark import Point
from campaign.systems.tomorrows_war.rules import armour, fire
from campaign.systems.tomorrows_war.rules.cover import Shelter
from campaign.systems.tomorrows_war.rules.shot import Shot, reasons
from campaign.systems.tomorrows_war.support import Blast, Sortie, Support
from campaign.systems.tomorrows_war.vehicles import Arc


@dataclass(frozen=True)
class Fall:
    """How a blast comes on its targets."""

    #: The armour that it meets, what that armour may be proof against, and what it loses.
    arc: Arc = "left"
    proofs: tuple[Point, ...] = ("against-blast",)
    weakens: int = 0
    #: Cover is some use against it, and being under it calls for a Morale Check.
    sheltered: bool = True
    unnerves: bool = True
    #: It is a gun run: infantry check Morale once, afterwards, on a smaller die if any are hit.
    rakes: bool = False
    #: It is artillery, which C-RAM shoots at and woods make worse.
    shells: Support | None = None


SHELLFIRE = Fall()
#: What comes too suddenly to be feared.
SPLINTERS = Fall(unnerves=False)
_FROM_THE_AIR: Mapping[Sortie, Fall] = {
    "strafe": Fall(proofs=(), weakens=2, rakes=True),
    "pylon": Fall(arc="deck", proofs=(), rakes=True),
    "cluster": Fall(weakens=2),
    "pgm": SHELLFIRE,
    "interface": SPLINTERS,
}


def fall_of(support: Support) -> Fall:
    """Return how a battery's or an aircraft's fire comes down."""
    return _FROM_THE_AIR[support.mission] if support.flies else Fall(shells=support)


def halved(blast: Blast) -> Blast:
    """Return a strike at half strength."""
    return blast.model_copy(update={"ap": blast.ap // 2, "at": blast.at // 2})


def against_a_hull(
    blast: Blast, unit: Unit, fall: Fall, luck: Sequence[Reason] = ()
) -> tuple[Pool, Pool]:
    """Return the attack and the armour. Only an AT rating tells on anything but a soft skin."""
    dice = blast.ap if armour.hull_of(unit).size == "soft" else blast.at
    attack = Pool.of(blast.die, dice, f"for {blast.name}") + (luck if dice else ())
    plating = armour.plating(unit, fall.arc, *fall.proofs)
    return attack, plating.plus(-fall.weakens, "from above").at_least(1)


def against_figures(
    blast: Blast,
    unit: Unit,
    fall: Fall,
    shelter: Shelter,
    *,
    splinters: bool = False,
    luck: Sequence[Reason] = (),
) -> tuple[Pool, Pool]:
    """Return the attack and the Defense. There are `splinters` in average or dense woods."""
    attack = Pool.of(blast.die, blast.ap, f"for {blast.name}")
    attack = attack.plus(splinters and fall.shells is not None, "splinters") + luck
    defence = fire.basic_defense(unit, attack.size) + fire.body_armour(unit)
    if fall.sheltered:
        defence += reasons(Shot(unit, unit, (), 0, shelter), (fire.position, fire.well_placed))
    return attack, defence.at_least(1).capped(fire.CAP)
