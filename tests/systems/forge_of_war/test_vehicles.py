"""Vehicles and their passengers."""

import pytest

from tests.systems.forge_of_war.field import Field, d10, misses, squad, vehicle
from tests.trial import BLUE, RED, area

APC = {"at": (20, 30), "troops": "APC"}
RIDERS = {"aboard": "Kite", "size": 6, "weapon": "carbine"}


def launcher(x=30, y=30, **keys):
    """Return the book's missile team: SV 7 and WV 6."""
    return squad(x, y, 2, "HEAP missile", **keys)


def guns(field):
    return [gun.weapon.name for gun in field.unit("11").guns]


@pytest.mark.rule("vehicle-facing")
@pytest.mark.parametrize(
    ("at", "needs"), [((20, 40), 5), ((30, 30), 6), ((20, 20), 7), ((28, 38), 6), ((27, 38), 5)]
)
def test_the_front_is_thicker_and_the_rear_thinner(at, needs):
    assert Field([launcher(*at)], [APC]).fire(1) == [(1, needs)]


@pytest.mark.rule("vehicle-facing")
def test_a_vehicle_faces_the_way_it_went_unless_told():
    field = Field([vehicle(20, 50), vehicle(30, 50), vehicle(40, 50)], [squad(5, 5)])

    field.order("1", "move", to="west 5")
    field.order("2", "move", to="west 5", facing="south")
    field.order("3", "turn", facing="east")

    assert [field.unit(unit).facing for unit in "123"] == [270, 180, 90]


@pytest.mark.rule("vehicle-damage")
@pytest.mark.parametrize(
    ("face", "markers", "left", "fate"),
    [
        (7, 0, 3, None),
        (6, 1, 3, None),
        (5, 2, 3, None),
        (4, 0, 2, None),
        (3, 0, 1, None),
        (2, 0, 3, "destroyed"),
    ],
)
def test_damage_goes_by_the_margin(face, markers, left, fate):
    field = Field([launcher()], [APC | {"wounds": 0}])

    field.order("1", "fire", d10(face))
    while field.asking == "damage":
        field.default("damage")

    assert (field.unit("11").markers, len(guns(field)), field.unit("11").fate) == (
        markers,
        left,
        fate,
    )


@pytest.mark.rule("vehicle-damage")
def test_the_books_missile_does_one_moderate_to_the_side_and_two_light_to_the_front():
    field = Field([launcher(), launcher(20, 40)], [APC])

    field.order("1", "fire", d10(4))
    assert field.choices("lose") == [
        "wound",
        "heavy flame thrower",
        "heavy machine gun",
        "mobility",
    ]
    field.answer("damage", lose="heavy flame thrower")
    field.order("2", "fire", d10(4))

    assert (guns(field), field.unit("11").markers) == (["heavy machine gun"] * 2, 2)


@pytest.mark.rule("vehicle-damage")
def test_light_damage_past_the_cap_is_moderate_and_is_given_up_in_the_usual_order():
    apc = APC | {"markers": 3, "turret": ["laser cannon", "light support weapon"]}
    field, lost = Field([launcher()], [apc], turns=9), []

    for _ in range(5):
        field.order("1", "fire", d10(6))
        if field.asking == "damage":
            field.default("damage")
        lost += field.facts("damage", "lost")
        field.next_turn()

    assert lost == ["wound", "light support weapon", "mobility", "laser cannon"]
    assert field.unit("11").fate == "destroyed"


@pytest.mark.rule("vehicle-damage")
def test_no_wound_saves_a_destroyed_vehicle():
    field = Field([launcher()], [APC | {"wounds": 5}])

    field.order("1", "fire", d10(2))

    assert field.unit("11").fate == "destroyed"


@pytest.mark.rule("vehicle-damage", "long-odds")
def test_it_takes_weapon_value_and_a_hit_at_long_odds_is_light():
    field = Field([squad(20, 40, 1, "assault rifle"), squad(30, 30)], [APC])

    assert "fire" not in field.choices("action", unit="2")
    field.order("1", "fire", d10(1, 5), d10(1))

    assert (field.attacks, field.unit("11").markers) == ([(2, 0)], 1)


@pytest.mark.rule("vehicles")
def test_a_vehicle_rolls_to_activate_rallies_and_fires_heavy_weapons_on_the_move():
    tank = vehicle(20, 45, turret=["heavy machine gun"], hull=["laser cannon"], markers=1)
    field = Field([tank], [squad(20, 30)])

    assert field.fire(4, action="move-fire", to="north 3") == [(3, 5), (1, 5)]
    assert field.facts("activation", "needs") == [6]
    field.next_turn()
    field.order("1", "rally")
    assert field.unit("1").markers == 0


@pytest.mark.rule("vehicles")
def test_only_turrets_fire_over_friendly_infantry_and_skimmers_over_anyone():
    arms = {"turret": ["heavy machine gun"], "hull": ["laser cannon"]}
    red = [squad(20, 30), squad(20, 27)]

    field = Field([vehicle(20, 45, **arms), squad(20, 38)], red)
    assert field.choices("target", unit="1", action="fire") == ["11"]
    assert field.fire(3) == [(3, 7)]
    assert (
        len(Field([vehicle(20, 45, jump=True, **arms), squad(20, 38)], red).fire(4, target="12"))
        == 2
    )


@pytest.mark.rule("transport")
def test_boarding_and_getting_out_take_an_action_each():
    blue = [APC | {"at": (20, 45)}, squad(26, 45, 10), squad(14, 45, 1)]
    field = Field(blue, [squad(20, 25)])

    field.order("2", "board")
    assert "board" not in field.choices("action", unit="3")
    field.order("1", "move", to="north 10")
    field.next_turn()
    assert field.choices("action", unit="2") == ["unload", "hold"]
    assert field.fire(10, "2", action="unload", door="east", then="fire") == [(10, 5)]
    assert field.unit("2").touches(field.unit("1"))


@pytest.mark.rule("transport")
def test_passengers_bail_out_of_a_wreck_away_from_the_firer():
    field = Field([launcher()], [APC, RIDERS])

    field.order("1", "fire", d10(1))
    assert field.referee.waiting_on == (RED,)
    field.default("bail-out", d10(7))

    assert (field.at("12"), field.state("12")) == ((17.65, 30), (6, 0))
    assert field.referee.waiting_on == (BLUE,)


@pytest.mark.rule("transport")
def test_failing_costs_a_hit_a_point_and_trying_again_is_the_whole_activation():
    field = Field([launcher()], [APC, RIDERS])
    field.order("1", "fire", d10(1))

    field.default("bail-out", d10(9))
    field.answer("hits", markers="0")
    assert (field.state("12"), field.unit("12").aboard) == ((4, 0), "11")
    field.hand_over()
    assert "no use for then" in field.refusal(unit="12", action="bail", then="move")
    field.order("12", "bail")

    assert field.unit("12").position
    assert field.choices("unit") == ["13", "pass"]


@pytest.mark.rule("transport")
def test_an_immobilized_transport_moves_no_more_and_its_passengers_may_stay():
    field = Field([launcher()], [APC, RIDERS])
    field.order("1", "fire", d10(4))

    field.answer("damage", lose="mobility")
    field.answer("bail-out", action="stay")
    field.hand_over()

    assert not {"move", "turn"} & set(field.choices("action", unit="11"))
    assert field.choices("action", unit="12") == ["bail", "hold"]


@pytest.mark.rule("weapon-list")
def test_a_tank_cannon_has_two_more_weapon_value_against_vehicles():
    field = Field([vehicle(20, 45, turret=["tank cannon"])], [vehicle(20, 30, av=8)])

    field.order("1", "fire", misses(1))

    assert field.attacks == [(1, 7 - 9 + 8)]


@pytest.mark.rule("default-move", "vehicle-facing")
def test_a_vehicle_that_backs_away_keeps_its_front_to_the_enemy():
    field = Field([vehicle(20, 40)], [launcher(20, 20)])

    field.fail("1")
    field.answer("default-action", action="retreat")

    assert field.at("1") == (20, 52)
    assert field.fire(1, "11", "1") == [(1, 7 - 8 + 6 - 1 - 1)]


@pytest.mark.rule("blown-cover", "transport")
@pytest.mark.parametrize(("enemy", "concealed"), [((20, 20), True), ((20, 55), False)])
def test_passengers_who_get_out_into_cover_unseen_are_concealed(enemy, concealed):
    blue = [APC | {"at": (20, 44)}, {"aboard": "Alpha"}]
    field = Field(blue, [squad(*enemy)], area("woods", 15, 38, 25, 42.5))

    field.order("2", "unload", door="north")

    assert field.unit("2").concealed == concealed


@pytest.mark.rule("jump", "impassable")
def test_hover_armour_that_lands_in_a_building_takes_a_marker():
    tank = vehicle(20, 45, type="armour", jump=True)
    field = Field([tank], [squad(5, 5)], area("building", 15, 30, 25, 40))

    field.order("1", "jump", to="north 10")

    assert field.unit("1").markers == 1


@pytest.mark.rule("transport", "activation")
def test_passengers_have_no_cover_and_make_no_default_move():
    blue = [APC | {"at": (20, 45)}, {"aboard": "Alpha"}]
    field = Field(blue, [squad(20, 25)], area("woods", 15, 42, 25, 48))

    field.fail("2")

    assert field.facts("activation", "needs") == [7]
    assert (field.asking, field.referee.waiting_on) == ("activate", (RED,))


def test_a_vehicles_card_has_its_armour_its_weapons_and_its_seats():
    field = Field([launcher()], [APC | {"jump": True}, RIDERS])

    card = next(card for card in field.view(BLUE).cards if card.key == "11")

    assert card.details[0] == "Professional vehicle, CV7 SV6 FV0 AV7(1) W1"
    assert '2 × heavy machine gun: 36", WV2, 3 dice, heavy' in card.details
    assert {"Grav or hover", "10 seats: 12 Lynx"} <= set(card.details)


def test_a_list_of_units_tells_a_tank_from_a_transport_and_gives_a_monsters_wounds():
    field = Field([vehicle(20, 50, type="armour", av=8), squad(30, 50, wounds=6)], [APC])
    field.wound("2", 1)

    makeups = [field.unit(unit).makeup for unit in ("1", "2", "11")]

    assert makeups == ["Armour, AV8", "5 of 6 wounds left", "Transport, AV7"]
