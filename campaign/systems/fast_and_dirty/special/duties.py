"""The halves of a Command action that each take one man."""

from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.cases import Choice
from campaign.systems.fast_and_dirty.hooks import rule

_ONE_MAN = ("call", "demolish", "scout", "task", "trace")


def _short_handed(choice: Choice) -> bool:
    unit = choice.unit
    return choice.action in _ONE_MAN and unit.busy >= len(unit.fit)


RULES = (rule("Duties", points.CANNOT_CHOOSE.holds(_short_handed, "has no one left to do that")),)
