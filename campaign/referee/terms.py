"""What players agree on before a campaign."""

from dataclasses import dataclass
from typing import Literal

#: Regulars against Regulars, or against an insurgency.
Kind = Literal["regular", "insurgency"]

USUAL_LENGTH = 6


@dataclass(frozen=True)
class Terms:
    """What is left empty is the rule system's to choose. A pack sets the kind and the length."""

    kind: Kind = "regular"
    #: With none, the campaign is open-ended.
    turns: int | None = None
    pack: str | None = None
    name: str = ""
    setting: str = ""
    #: Anything at all, which makes the soldiers' names differ from other campaigns'.
    salt: str = ""
