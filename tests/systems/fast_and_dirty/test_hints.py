from tests.hinting import suited
from tests.systems.fast_and_dirty.field import Field, killed, squad

FAR = [squad(30, 5)]


def test_a_turn_opens_with_its_sequence_and_by_post_the_planning():
    assert suited(Field([squad(30, 50)], FAR, pace="post")) == {"turn", "planning"}


def test_a_rush_is_explained_but_not_a_plain_move():
    game = Field([squad(30, 50), squad(40, 50)], FAR)
    game.order("1", "move", to="north 3")
    assert not suited(game)

    game.order("2", "rush", to="north 10")
    assert suited(game) == {"rush"}


def test_a_volley_that_breaks_its_target_is_explained_and_then_the_morale_test():
    game = Field([squad(30, 40)], [squad(30, 25, resolve="reluctant")])
    game.hit(killed(1))
    assert suited(game) == {"fire-effect", "cover", "under-fire", "damage", "broken"}

    game.with_ones(unit="11", action="hold")
    assert "morale" in suited(game)


def test_range_is_explained_when_it_costs_something():
    game = Field([squad(30, 40)], [squad(30, 15)])
    game.effect()

    assert "range" in suited(game)


def test_an_assault_is_explained():
    game = Field([squad(30, 40)], [squad(30, 33)])
    game.clash()

    assert "assault" in suited(game)
