"""Forces that are ready to play."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib import resources
from typing import Any

from campaign.model import Frozen


class StockForce(Frozen):
    """A force, with its units as a scenario file gives them."""

    title: str
    summary: str
    units: list[dict[str, Any]]


@cache
def read_stock(package: str) -> Mapping[str, StockForce]:
    """Return the forces in a system's `forces.toml`, by id."""
    text = (resources.files(package) / "forces.toml").read_text(encoding="utf-8")
    return {key: StockForce.model_validate(force) for key, force in tomllib.loads(text).items()}
