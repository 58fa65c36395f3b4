"""The Morale Checks of a shot that is several attacks. Causes that come at once call for one."""

from collections.abc import Iterable

from campaign.systems.tomorrows_war.rules import morale
from campaign.systems.tomorrows_war.rules.morale import Trigger
from campaign.systems.tomorrows_war.rules.shot import Shot


def gravest(triggers: Iterable[Trigger | None]) -> Trigger | None:
    """Return the cause whose check it is worst to fail, and of equals the first."""
    return max(filter(None, triggers), key=lambda cause: (cause.routs, cause.pins), default=None)


def before_the_dice(part: Shot, parts: Iterable[Shot]) -> Trigger | None:
    """Return the one check that an attack's target takes for all of a shot that is aimed at it."""
    target = part.target
    same = (p for p in parts if p.target.id == target.id and p.target.vehicle == target.vehicle)
    return gravest(map(morale.before_the_dice, (part, *same)))
