"""Mustering forces that no scenario has listed."""

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any

from campaign.kit import skirmish
from campaign.systems.fast_and_dirty.house import House

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

#: A table of this size has room for any force.
_SIZE = 48


def parade(
    model: "type[Scenario]",
    forces: Sequence[Mapping[str, Any]],
    house: House,
    weapons: Sequence[Mapping[str, Any]] = (),
) -> "Scenario":
    """Return a scenario of two forces on a bare table, each given as the keys of its side."""
    data = skirmish.keys("", _SIZE, "Parade", ["", ""])
    data |= {"house": house, "weapons": list(weapons)}
    data["sides"] = [side | dict(force) for side, force in zip(data["sides"], forces, strict=True)]
    return model.model_validate(model.expanded(data).data)
