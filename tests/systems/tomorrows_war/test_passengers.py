"""What passengers can fire from aboard, and at what."""

import pytest

from campaign.systems.tomorrows_war import unit_cards
from tests.systems.tomorrows_war.motors import CANNON, MG, battle, dice, hull, riding
from tests.systems.tomorrows_war.skirmish import gunner, team, volley

pytestmark = pytest.mark.rule("veh.riders")

OWN_WEAPONS = [
    {"name": "thumper", "weight": "light", "ap": 1, "grenades": True},
    {"name": "grenade carbine", "weight": "light", "ap": 1},
]


def aboard(ride, weapon, target, *mounted, size=5):
    """Return a game in which unit 1 carries a team with one gunner, 20" from unit 11."""
    carrier = hull(10, 30, *mounted, seats=6, ride=ride)
    blue = [carrier, riding("Alpha", gunner(weapon), size=size)]
    return battle(blue, [target], weapons=OWN_WEAPONS)


def firepower(game):
    return [attack.split(" v ")[0] for attack in dice(game)]


@pytest.mark.parametrize(
    ("ride", "weapon", "pool"),
    [
        ("ports", "thumper", "2D8"),
        ("ports", "grenade carbine", "3D8"),
        ("hatches", "thumper", "3D8"),
        ("hatches", "GPMG", "2D8"),
        ("open", "GPMG", "6D8"),
        ("on-top", "GPMG", "5D8"),
        ("open", "AGL", "4D8"),
        ("open", "HMG", "4D8"),
        ("open", "RPG", "4D8"),
    ],
)
def test_in_the_open_anything_fires_that_has_no_back_blast_or_ground_mount(ride, weapon, pool):
    assert firepower(aboard(ride, weapon, team(10, 10))) == [pool]


@pytest.mark.parametrize(
    ("ride", "weapon", "size", "pools"),
    [
        ("ports", "SAW", "soft", ["3D8"]),
        ("open", "SAW", "soft", ["5D8"]),
        ("open", "SAW", "light", []),
        ("open", "RPG", "light", []),
        ("open", "plasma gun", "light", ["2D8"]),
        ("closed", "SAW", "soft", []),
    ],
)
def test_passengers_fire_at_a_vehicle_with_whatever_can_harm_it(ride, weapon, size, pools):
    assert firepower(aboard(ride, weapon, hull(10, 10, size=size))) == pools


def test_their_attack_on_a_vehicle_follows_their_own_vehicles_and_is_a_volley_of_theirs():
    game = aboard("open", "SAW", hull(10, 10, size="soft"), CANNON)
    game.fire("1", "11", volley("4D8", "1D6"), volley("5D8", "1D6"))
    assert (game.shots, game.unit("2").turn.volleys) == (["1>11", "2>11"], 1)


@pytest.mark.rule("veh.damage")
def test_damage_halves_a_weapons_own_dice_and_not_those_of_passengers():
    game = aboard("open", "SAW", team(10, 10), CANNON, MG)
    game.unit("1").marks += ("weapons-damaged",)
    assert firepower(game) == ["2D8", "6D8"]


def test_a_vehicles_card_says_in_words_what_it_fires_and_whom_it_carries():
    bus = hull(10, 30, "medium cannon", "mounted MG", seats=4, ride="ports", unit={"name": "Bus"})
    game = battle([bus, riding("Bus", name="Rifles")], [team(10, 10)])
    game.unit("1").marks += ("main-gun-out",)

    card = unit_cards.card(game.battle, game.unit("1"))

    assert card.summary.endswith("; Main Gun Out; carries 2 Rifles")
    assert card.details[1:7] == (
        "Tech Level 1",
        'Light vehicle, tracked; moves 10" or 20"; facing north',
        "Armour: front 3D8, side 3D8, rear 3D8, deck 3D8",
        "Main gun: medium cannon, 4 dice at infantry and 4 at armour (a medium gun), "
        "cannot fire now",
        "Also: mounted MG, 3 dice at infantry",
        "4 seats, with firing ports: 2 Rifles",
    )
