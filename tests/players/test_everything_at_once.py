"""Random games of a scenario that uses every rule, perk and kind of objective together."""

import pytest

from campaign.players.simulation import play_out
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.scenario import Scenario
from campaign.table.generator import generate


def unit(name, at, *special, size=4, **more):
    figures = [{"name": f"{name} {n}"} | dict(*special[n : n + 1]) for n in range(size)]
    return {"name": name, "at": at, "figures": figures, **more}


QUIRKS = ["invulnerable", "keeps-up", "runs-for-cover", "unaligned"]
CACHE = {"name": "Cache", "at": "J22", "within": 4}
OBJECTIVES = [
    {"kind": "feat", "deed": "hot-spot", "points": 3, "side": "Army"},
    CACHE | {"kind": "task", "job": "Dig", "turns": 2, "check": True, "points": 4},
    CACHE | {"kind": "gather", "per": "unit", "until_turn": 3, "points": 1},
    {"kind": "contact", "points": 2},
    {"kind": "escort", "edges": ["west"], "points": 6, "later": [{"from_turn": 4, "points": 3}]},
    {"kind": "escort", "side": "Rebels", "prevent": True, "wins": "at-the-end"},
    {"kind": "casualty", "fate": "lost", "units": ["Alpha"], "needs": 4, "wins": "at-once"},
    {"kind": "survive", "scored": "each-turn", "needs": 6, "from_turn": 2, "points": 1},
    {"kind": "claim", "name": "Flair", "rule": "Show some.", "times": 3, "points": 2},
]
HOUSE_RULES = dict.fromkeys(
    ["ambush_check", "opposed_spotting", "casualty_penalty", "wipe_out_loses"], False
) | {"never_surrender": ["Chief", "Bravo"]}


def everything(seed):
    leader, perks = {"leads": "team"}, list(marks.DEVELOPMENTS)
    rabble = ["irregular", "shrinks", "out-of-contact", "cavemen-casevac"]
    regulars = [
        unit("Alpha", "H22", leader | {"rating": 1}, {"weapon": "SAW"}, perks=perks),
        unit("Bravo", "L22", leader, {"role": "medic"}, perks=[*perks, *list(marks.FATIGUE)[:4]]),
        unit("Charlie", "P22", leader | {"rating": -2}, traits=["interpreter"]),
        unit("Militia", "D22", traits=["irregular"], control="Alpha", size=5),
        unit("Envoy", "J18", {"role": "civilian", "traits": QUIRKS}, size=1),
        unit("Minder", "R18", {"role": "civilian", "traits": QUIRKS[:3]}, size=2),
        unit("Relief", "T22", arrives=2, arrives_on=4),
    ]
    rebels = [
        unit("Chief", "H4", leader, {"weapon": "RPG"}, traits=[*rabble, "stealthy"]),
        unit("Mixed", "L4", {"weapon": "SAW"}, *[{"role": "supporter"}] * 3, size=6),
        unit("Loner", "P4", leader, size=1),
    ]
    return Scenario.model_validate(
        {
            "system": "tomorrows-war",
            "title": "Everything",
            "turns": 8,
            "variable_length": True,
            "thick_fog": True,
            "stress": 2,
            "table": {
                "width": 24,
                "depth": 24,
                "features": generate("farmland", seed, 24, 24).features,
            },
            "mobs": [
                {"name": "Shoppers", "at": "K12"},
                {"name": "Hecklers", "at": "Q14", "steered_by": "Rebels"},
            ],
            "sides": [
                {"name": "Army", "edge": "south", "morale": 10, "units": regulars},
                {"name": "Rebels", "edge": "north", "quality": 6, "traits": rabble, "units": rebels}
                | {"hot_spots": ["C3", "V3", "L9", "H19", "T18"], "places_hot_spots": True}
                | {"zone": ["A1", "X10"], "may_hide": True, "opening_card": True},
            ],
            "objectives": OBJECTIVES,
            "house": HOUSE_RULES,
            "winning_margin": 1,
        }
    )


@pytest.mark.parametrize(("seed", "pace"), list(enumerate(["live", "post", "auto"])))
def test_the_game_stays_sound_at_every_decision_and_ends(seed, pace):
    moves = play_out(everything(seed), str(seed), ("random", "random"), pace=pace, reload=True)
    for move in moves:
        assert not move.referee.system.faults(move.referee.game.state)

    assert move.referee.game.outcome
