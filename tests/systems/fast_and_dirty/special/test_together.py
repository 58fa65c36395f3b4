"""Random games with all of the special rules at once, which must stay sound and end."""

from random import Random

import pytest

from campaign.players.simulation import play_out
from tests.systems.fast_and_dirty.field import SYSTEM, squad, team, vehicle
from tests.trial import area, line

ALWAYS = ("artillery", "forts", "hiding", "scouts", "smoke")
SOMETIMES = ("night", "lull", "opportunity", "wounded", "response", "pinning", "seize")
TERRAIN = (
    area("woods", 4, 10, 14, 16),
    area("dense-woods", 4, 28, 14, 34),
    area("bunker", 22, 20, 26, 24),
    area("trench", 28, 14, 36, 17),
    line("high-wall", 14, 21, 22),
    line("fence", 28, 38, 24, wire=True),
)


def force(random, name, edge, y):
    traits = random.sample(["Engineer", "Recon", "Detection", "Stealth", "Elusive"], 3)
    gun = random.choice(["light mortar", "heavy mortar", "missile launcher"])
    units = {
        "Lurkers": squad(8, y, hidden=True, support=["SAW"], traits=traits[:1]),
        "Sappers": squad(24, y, support=["grenade launcher"], charges=2, traits=traits[1:])
        | {"personalities": ["Intruder", "Tech"], "anti_tank_grenades": True},
        "Mind": {"size": 1, "aptitude": "expert", "leadership": "novice", "joins": "Sappers"},
        "Eye": squad(12, y, 1, traits=["Sniper"], hidden=True),
        "Crowd": squad(28, y, traits=["Non-combatant"]),
        "Gun": team(18, y, gun),
        "Post": team(32, y, sentry="modern", point_defence=random.random() < 0.5),
        "Plough": vehicle(36, y, "light autocannon", traits=["Smoke", "Forward Observer"]),
        "Rain": {"size": 4, "drop": True, "support": ["SAW"]},
    }
    return {
        "name": name,
        "edge": edge,
        "units": [unit | {"name": called} for called, unit in units.items()],
        "minefields": [{}],
        "artillery": [{"name": "Guns", "weapon": random.choice(["light cannon", "light beam"])}],
    }


def medley(seed):
    random = Random(seed)
    options = dict.fromkeys((*ALWAYS, *random.sample(SOMETIMES, 3)), True)
    return SYSTEM.scenario.model_validate(
        {"system": SYSTEM.id, "title": "Medley", "turns": 3, "options": options}
        | {"table": {"width": 48, "depth": 44, "features": TERRAIN}}
        | {"sides": [force(random, "Blue", "south", 31), force(random, "Red", "north", 13)]}
        | {"demolitions": [{"name": "Bunker", "points": 3}]}
        | {"tasks": [{"name": "Hack", "at": (24, 22), "within": 10, "backfire": "blast"}]}
    )


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "pace"), list(enumerate(["live", "post"])))
def test_a_random_game_stays_sound_and_ends(seed, pace):
    for move in play_out(medley(seed), str(seed), ("random", "random"), pace=pace, reload=True):
        assert SYSTEM.faults(move.referee.game.state) == []
    assert move.referee.game.outcome
