"""What players agree on before a campaign."""

from dataclasses import dataclass
from typing import Literal

#: Regulars against Regulars, or against an insurgency.
Kind = Literal["regular", "insurgency"]


@dataclass(frozen=True)
class Terms:
    """Whatever is left empty takes the rule system's own choice. A pack sets the kind and length."""

    kind: Kind = "regular"
    #: With none, the campaign is open-ended.
    turns: int | None = None
    pack: str | None = None
    name: str = ""
    setting: str = ""
    #: Anything at all, which makes the soldiers' names differ from other campaigns'.
    salt: str = ""
