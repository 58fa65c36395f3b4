"""The core rules, put together with every trait and advanced rule."""

from typing import ClassVar

from campaign.kit.topics import Topics
from campaign.systems.fast_and_dirty import topics
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.hooks import Rulebook
from campaign.systems.fast_and_dirty.special import index

RULES = Rulebook(*index.RULES)
MUSTERS = (*index.MUSTERS,)
_TOPICS = {**topics.TOPICS, **index.TOPICS}


class WholeBattle(Battle):
    """A battle as it is played and saved."""

    rules: ClassVar[Rulebook] = RULES
    topics: ClassVar[Topics] = _TOPICS
