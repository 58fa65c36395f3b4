"""Random games with every trait and advanced rule at once, which must stay sound and end."""

from itertools import cycle
from random import Random

import pytest

from campaign.players.simulation import play_out
from campaign.systems.fast_and_dirty.assembly import RULES
from campaign.systems.fast_and_dirty.special import index
from tests.systems.fast_and_dirty.field import SYSTEM, squad, team, vehicle
from tests.trial import area, line

OPTIONS = dict.fromkeys(
    (
        *("seize", "lull", "opportunity", "losing_heart", "last_stand", "variable_move", "bogging"),
        *("formations", "scatter", "pinning", "crossfire", "wounded", "disruption", "response"),
        "comms",
    ),
    True,
)
#: These need other keys, or a single figure.
PARTICULAR = {rule.name for rule in index.RULES} | {
    "Hero",
    "Villain",
    "Legend",
    "HQ",
    "Resilient",
    "Bestow",
    "Command Squad",
    "Mechanized",
    "Jump Jets",
    "Cybertank",
    "Command Vehicle",
}
TERRAIN = (
    area("woods", 20, 27, 26, 33),
    area("building", 30, 28, 34, 32),
    area("rough", 36, 24, 42, 36),
    line("wall", 22, 40, 35),
    line("river", 10, 20, 30),
)


def force(random, y):
    def some(holder, count):
        return random.sample(
            [r.name for r in RULES.held_by(holder) if r.name not in PARTICULAR], count
        )

    def troops(x, **keys):
        own = {
            "traits": some("troops", 4),
            "personalities": some("figure", 2),
            "support": ["grenade launcher"],
        }
        return squad(x, y, 5, anti_tank_grenades=True, **own | keys)

    mobility = random.choice(["fly", "hover", "track", "walk", "wheel", "warp"])
    guns = ("light cannon", "light machine gun")
    star = {
        "leadership": "heroic",
        "traits": [random.choice(["Hero", "Villain", "Legend", "HQ"])],
        "commander": True,
    }
    return [
        troops(22, squad_leader="veteran", armour=random.choice(["light", "light power"])),
        troops(27, heavy="light mortar") if random.random() < 0.5 else team(27, y),
        vehicle(
            33, y, *guns, mobility=mobility, seats=6, traits=some("vehicle", 4), control="extensive"
        ),
        {key: value for key, value in troops(0, aboard="Carrier").items() if key != "at"},
        star | random.choice([{"joins": "First"}, {"at": (18, y)}]),
    ]


def melee(seed):
    random, sides = Random(seed), []
    for name, edge, y in (("Blue", "south", 39), ("Red", "north", 22)):
        names = cycle(["First", "Second", "Carrier", "Riders", "Star"])
        units = [unit | {"name": next(names)} for unit in force(random, y)]
        sides.append({"name": name, "edge": edge, "units": units, "comms": random.choice([0, 2])})
    cards = random.choice([{}, {"cards": 1, "expanded_cards": True}, {"cards": 2}])
    world = {"night": random.random() < 0.3, "gravity": random.choice(["standard", "low", "high"])}
    table = {"width": 48, "depth": 48, "features": TERRAIN}
    keys = {"system": SYSTEM.id, "title": "Melee", "turns": 3, "table": table, "sides": sides}
    return SYSTEM.scenario.model_validate(keys | {"options": OPTIONS | cards | world})


@pytest.mark.parametrize(("seed", "pace"), list(enumerate(["live", "post", "auto"])))
def test_a_random_game_stays_sound_and_ends(seed, pace):
    for move in play_out(melee(seed), str(seed), ("random", "random"), pace=pace, reload=True):
        assert SYSTEM.faults(move.referee.game.state) == []
    assert move.referee.game.outcome
