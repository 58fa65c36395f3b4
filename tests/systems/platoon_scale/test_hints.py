from tests.hinting import suited
from tests.systems.platoon_scale.field import BLUE_FIRST, STEADY, Field, hero, squad

FAR, CHAMPION = squad(45, 3), hero("armored sergeant")


def test_a_turn_opens_with_its_phases_and_by_post_the_sealing():
    game = Field([squad(10, 40)], [FAR])

    assert suited(game) == {"turn", "movement"}
    assert suited(game, pace="post") == {"turn", "movement", "sealing"}


def test_overwatch_is_explained_and_then_the_volley_that_breaks_its_target():
    game = Field([squad(20, 40, 2)], [squad(20, 12, 3), FAR])
    game.act("1", "overwatch")
    assert suited(game) == {"overwatch"}

    game.move("11", "south 8", "9 9; 1 1; 1 1 1")
    volley = {"shooting", "saves", "suppression", "broken"}
    assert suited(game, pace="post") >= volley
    assert suited(game) - suited(game, pace="post") == {"small-questions"}


def test_hunkering_down_is_explained():
    game = Field([squad(10, 30, 1)], [squad(10, 20, 1)], asked=["hunker"]).stand_still()
    game.fire("1", "11")
    game.choose("hunker", "1", "10; 1", STEADY)

    assert "hunker" in suited(game)


def test_valor_is_explained_when_it_is_spent():
    game = Field([squad(10, 30, 0, "trooper", CHAMPION)], [squad(10, 20)], asked=["valor"])
    game.stand_still().fire("1", "11", "9; 9")
    game.choose("valor", "2", STEADY)

    assert "valor" in suited(game)


def test_a_fight_is_explained():
    game = Field([squad(10, 26)], [squad(10, 20)])
    game.charge("1", "11")
    game.skip("6 5; 10", STEADY, STEADY, BLUE_FIRST)

    assert "combat" in suited(game)
