"""A small scenario file, and ways to spoil it."""

import pytest

from campaign import Refused, parse_scenario
from campaign.players.simulation import play_out

FEATURES = """\
features = [
    { name = "Café", kind = "building", box = ["K11", "N14"] },
    { name = "Copse", kind = "light-woods", circles = [["E5", 2.5]] },
    { name = "Race", kind = "river", line = [[0, 8.5], [8, 8.5]] },
]
"""
OBJECTIVE = """\
[[objectives]]
kind = "hold"
name = "Café"
points = 5
"""
FILE = f"""\
system = "tomorrows-war"
title = "Crossroads"
briefing = \"""Hold on, it's late.\"""
initiative = "Blue"
turns = 2

[table]
width = 24
depth = 20
{FEATURES}
[[sides]]
name = "Blue"
edge = "south"

[[sides.units]]
name = "Alpha"
at = "Q18"
figures = [{{ name = "Diaz", weapon = "SAW" }}, "Moss"]

[[sides]]
name = "Red"
edge = "north"

[[sides.units]]
name = "Pickets"
at = "F5"
figures = ["Ada", "Bo"]

{OBJECTIVE}"""


def edited(changes: dict[str, str]) -> bytes:
    text = FILE
    for old, new in changes.items():
        assert old in text
        text = text.replace(old, new, 1)
    return text.encode()


def after(line: str, more: str) -> dict[str, str]:
    return {line: f"{line}\n{more}"}


def refusal(file: bytes) -> str:
    with pytest.raises(Refused) as refused:
        parse_scenario(file)
    return str(refused.value)


def assert_plays_to_the_end(file: bytes, seed: str = "1") -> None:
    moves = play_out(parse_scenario(file), seed, ["random", "random"], reload=True)
    outcome = None
    for move in moves:
        assert not move.referee.system.faults(move.referee.game.state)
        outcome = move.referee.view().outcome
    assert outcome
