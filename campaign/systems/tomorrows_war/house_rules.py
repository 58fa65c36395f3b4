"""The switches by which a scenario changes the rules."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from campaign.model import Frozen
from campaign.referee.layout import Name
from campaign.text import listed

#: The lead in points that wins, unless a scenario says otherwise.
USUAL_MARGIN = 5


class HouseRules(Frozen):
    """Each default is the usual rule."""

    ambush_check: bool = True
    opposed_spotting: bool = True
    casualty_penalty: bool = True
    wipe_out_loses: bool = True
    #: The names of the units that fight a melee to the end.
    never_surrender: Annotated[tuple[Name, ...], Field(max_length=200)] = ()

    def in_words(self) -> Iterator[str]:
        """Yield each rule that is not the usual one."""
        texts = {
            "ambush_check": "An ambush always goes first, with no check.",
            "opposed_spotting": "Spotting is a Troop Quality Check, with no roll against it.",
            "casualty_penalty": "A unit's wounded never slow it down.",
            "wipe_out_loses": "A side with no one left to fight can still win on points.",
            "never_surrender": f"No one in {listed(self.never_surrender, 'or')} surrenders.",
        }
        return (texts[key] for key in self.model_dump(exclude_defaults=True))
