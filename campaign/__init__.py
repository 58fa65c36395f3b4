"""The game itself. It uses no Discord, database, clock or global randomness.

What `__all__` lists is the public Python API:

    referee = new_game(shipped_scenarios()["mill-crossing"])
    dice = SeededChance(b"a secret seed")
    events = referee.start(dice)
    decision = referee.view(referee.waiting_on[0]).decision
    events = referee.answer(decision.id, decision.default, dice)
    story = [plain(event.text) for event in events if event.known_to(None)]
    referee = load_game(referee.dump())
"""

from campaign.dice.stream import SeededChance
from campaign.refusal import Refused
from campaign.registry import load_game, new_game, parse_scenario, shipped_scenarios
from campaign.text import plain

__all__ = [
    "Refused",
    "SeededChance",
    "load_game",
    "new_game",
    "parse_scenario",
    "plain",
    "shipped_scenarios",
]
