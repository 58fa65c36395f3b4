"""A player that picks at random from whatever a menu offers."""

from random import Random

from campaign.referee.menu import NONE, Draft, Field
from campaign.referee.view import Asked


class RandomPlayer:
    """It plays badly, but it tries everything, which is what finds faults."""

    def __init__(self, random: Random) -> None:
        self._random = random

    def decide(self, decision: Asked) -> Draft:
        return decision.page({}, choose=self._choose).draft

    def _choose(self, field: Field) -> str:
        # Leaning to the first choices, which menus make the most purposeful, brings on a fight.
        keys = [option.key for option in field.options if not option.delays]
        if field.kind == "several":
            count = self._random.randint(field.least, field.most)
            return "+".join(self._random.sample(keys, count)) or NONE
        return self._random.choices(keys, [1 / (rank + 2) for rank in range(len(keys))])[0]
