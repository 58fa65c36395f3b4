"""The vehicles and guns that every scenario knows."""

import tomllib
from collections.abc import Sequence
from importlib import resources

from campaign.systems.tomorrows_war.designs import Design

_FILE = resources.files(__package__) / "vehicles.toml"
DESIGNS: Sequence[Design] = tuple(
    Design.model_validate(design)
    for design in tomllib.loads(_FILE.read_text(encoding="utf-8"))["vehicles"]
)
