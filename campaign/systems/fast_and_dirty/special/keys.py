"""The keys that the special rules add to a scenario file.

A key of a unit or of the scenario is copied to any field of the same name in `state`.
"""

from campaign.model import Frozen


class OptionKeys(Frozen):
    """Under `options`."""


class HouseKeys(Frozen):
    """Under `house`."""


class ScenarioKeys(Frozen):
    """At the top of the file."""


class SideKeys(Frozen):
    """Of a side."""


class UnitKeys(Frozen):
    """Of a unit."""


class FeatureKeys(Frozen):
    """Of a piece of terrain."""
