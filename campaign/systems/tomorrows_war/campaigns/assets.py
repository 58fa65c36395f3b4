"""What Momentum Points buy."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

OWN_TEAM, OWN_SQUAD = "own-team", "own-squad"


@dataclass(frozen=True)
class Asset:
    """Its id is saved for good. One with no `troops` can be bought only for a real table."""

    id: str
    name: str
    cost: int
    #: The units that it puts on the board.
    troops: tuple[Literal["special", "militia"], ...] = ()


ASSETS: Mapping[str, Asset] = {
    asset.id: asset
    for asset in (
        Asset(OWN_TEAM, "Own fireteam", 2),
        Asset(OWN_SQUAD, "Own squad", 5),
        Asset("militia", "Local militia", 2, ("militia",)),  # A house value.
        Asset("specops-team", "SpecOps fireteam", 3, ("special",)),
        Asset("specops-squad", "SpecOps squad", 6, ("special", "special")),
        Asset("snipers", "Sniper team", 2),
        Asset("mortars", "Light mortars", 2),
        Asset("truck", "Soft-skin transport", 3),
        Asset("apc", "IFV or APC", 6),
        Asset("helo", "Transport helo", 6),
        Asset("powered-team", "Powered fireteam", 6),
        Asset("tank", "Tank", 8),
        Asset("vtol", "VTOL gunship", 8),
        Asset("artillery", "Artillery", 8),
        Asset("fixed-wing", "Fixed-wing support", 8),
        Asset("gunship", "Gunship support", 10),
        Asset("interface-strike", "Interface strike", 12),
    )
}
