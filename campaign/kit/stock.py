"""Forces and weapons that are ready to play."""

import tomllib
from collections.abc import Iterable, Mapping
from functools import cache
from importlib import resources
from typing import Any, TypeVar

from campaign import names
from campaign.model import Frozen

W = TypeVar("W", bound=Frozen)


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


def armoury(stock: Mapping[str, W], own: Iterable[tuple[str, W]] = ()) -> dict[str, W]:
    """Return weapons by their folded names. One of a scenario's `own` may change a stock one."""
    known = {names.fold(name): weapon for name, weapon in stock.items()}
    for name, weapon in own:
        before = known.get(key := names.fold(name), weapon)
        known[key] = before.model_copy(update=weapon.model_dump(exclude_unset=True))
    return known
