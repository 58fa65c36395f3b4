from tests.hinting import suited
from tests.systems.dirtside.field import HOLDS, Field, chits, foot, tanks


def test_a_turn_opens_with_its_sequence_and_by_post_the_planning():
    def opening(pace):
        return suited(Field([foot(10.5, 60.5)], [foot(10.5, 10.5)], pace=pace, watchful=True))

    assert (opening("live"), opening("post")) == ({"turn"}, {"planning"})


def test_a_miss_explains_the_dice_but_not_yet_the_chits():
    field = Field([tanks(10.5, 60.5)], [tanks(10.5, 40.5)], watchful=True)
    field.order("1", "move", to="east 10")
    field.answer("opportunity", "D8: 1 1", fire="fire")

    assert suited(field) == {"opportunity-fire", "direct-fire"}


def test_a_kill_is_explained_and_then_the_test_that_its_unit_must_pass_to_move():
    field = Field([tanks(10.5, 60.5, 3)], [tanks(10.5, 40.5, 3)])
    field.fire("D8: 8 1", chits("R3 R3 R3"), HOLDS, shots="each", shot="11a HKP/3")
    assert suited(field) == {"direct-fire", "chits", "damage", "wasted", "confidence"}

    field.order("11", "move", HOLDS, to="east 2")
    assert suited(field) == {"under-fire"}


def test_a_special_chit_is_explained():
    field = Field([tanks(10.5, 60.5)], [tanks(10.5, 40.5)])
    field.fire("D8: 8 1", chits("M G1 G1"))

    assert "special-chits" in suited(field)


def test_taking_a_marker_is_explained():
    sides = [{"markers": [{"name": "Home", "at": (10.5, 50.5), "value": 1}]}]
    field = Field([tanks(10.5, 55.5)], [tanks(60.5, 10.5)], sides=sides)
    field.order("1", "move", to="north 6")

    assert suited(field) == {"objective"}


def test_an_assault_is_explained():
    field = Field([foot(10.5, 54.5)], [tanks(10.5, 50.5, apfc=True)])
    field.mark("11", "immobile")
    field.order("1", "assault", HOLDS, "D8: 4", chits("R2 R2"))

    assert "assault" in suited(field)
