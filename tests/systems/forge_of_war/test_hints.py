from tests.hinting import suited
from tests.systems.forge_of_war.field import Field, d10, misses, squad

FAR = [squad(20, 5)]


def test_a_turn_opens_with_the_initiative_and_by_post_the_sealing():
    field = Field([squad(20, 40)], FAR)
    field.instruct("skip", None, "D10: 9 2", what="turn")

    assert suited(field) == {"initiative"}
    assert suited(field, pace="post") == {"initiative", "sealing"}


def test_each_kind_of_activation_is_explained():
    field = Field([squad(20, 40), squad(30, 40, markers=1), squad(40, 55)], FAR)
    field.order("1", "cover")
    assert suited(field) == {"activation", "covering-fire"}

    field.order("2", "rally")
    assert suited(field) == {"activation", "rally"}

    field.fail("3")
    assert suited(field) == {"activation", "failing"}


def test_a_shot_is_explained_and_then_the_marker_that_it_causes():
    field = Field([squad(20, 40, weapon="plasma rifle")], [squad(20, 30, 3)])
    field.order("1", "fire", d10(1, 10), d10(5))
    assert suited(field) == {"activation", "shooting", "armour", "backfire"}

    field.answer("hits", markers="1")
    assert suited(field) == {"markers"}


def test_a_charge_and_the_reaction_to_it_are_explained():
    field = Field([squad(20, 40)], [squad(20, 30)], reaction=True)
    field.order("1", "charge")
    field.default("reaction", d10(8), misses(2))

    assert suited(field) == {"reaction", "charge"}


def test_a_withdrawal_is_explained():
    field = Field([squad(20, 30, 9)], FAR)
    field.wound("1", 6)
    field.fail("1")

    assert "withdrawing" in suited(field)
