"""Campaign packs: scenarios that are fought in order, with the forces carried over."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib import resources

from campaign.model import Frozen
from campaign.referee.scenario import parse
from campaign.systems.tomorrows_war.scenario import Scenario


class Pack(Frozen):
    """In each of its scenarios the first side is the platoon, and the second the insurgency."""

    title: str
    setting: str
    sides: tuple[str, str]
    battles: tuple[str, ...]


@cache
def packs() -> Mapping[str, Pack]:
    """Return the packs that come with Sitrep, by id."""
    files = (file for file in resources.files(__package__).iterdir() if file.name.endswith(".toml"))
    return {
        file.name.removesuffix(".toml"): Pack(**tomllib.loads(file.read_text(encoding="utf-8")))
        for file in sorted(files, key=lambda file: file.name)
    }


@cache
def scenario_for(pack: str | None, turn: int) -> Scenario | None:
    """Return a pack's scenario for a turn. Past its last, battles are generated."""
    for name in packs()[pack].battles[turn - 1 : turn] if pack else ():
        folder = resources.files("campaign.systems.tomorrows_war") / "scenarios"
        found = parse((folder / f"{name}.toml").read_bytes(), {"tomorrows-war": Scenario})
        return found if isinstance(found, Scenario) else None
    return None
