"""Drawing, holding and playing Fog of War cards."""

from collections import Counter

import pytest

from campaign.systems.tomorrows_war.fog import deck
from tests.systems.tomorrows_war.fortune import (
    MISS,
    NO_ANSWER,
    NORTH,
    SNAP,
    SOUTH,
    duel,
    extras,
    foggy,
    loses_a_man,
    next_turn_brings,
    opens_with,
    picking,
    raced,
    reacts,
    shot_at,
    told,
    use,
)
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FIRST_MAN,
    RED,
    fails,
    roll,
    stands,
    team,
    volley,
)

SINGLES = "dead-ground paper-walls eyes-open ground-mist muddy-tracks noises-off selfless-act"
SINGLES += " bad-press good-press stalked guns-on-the-move one-in-a-million sunspots grey-dust"
SINGLES += " own-position glitch spoofed-guns spoofed-pilot"
PAIRS = "word-from-home gale-warning empty-pouches crossed-wires short-round stray-mortars"
PAIRS += " trigger-happy spoofed-net back-seat-commander on-form nasty-fall fair-skies masks-on"
PAIRS += " masks-off local-wildlife cold-feet fire-in-the-belly tripwire tinderbox wanted-elsewhere"
PAIRS += " breakdown empty-sky field-repair blackout back-online request-denied suit-virus"
HELD = ["spoofed-net", "masks-off", "muddy-tracks", "selfless-act", "bad-press", "good-press"]
HELD += ["field-repair", "back-online", "one-in-a-million", "request-denied", "own-position"]
HELD += ["spoofed-guns", "spoofed-pilot"]
STEALTHY = [team(*NORTH, traits=["stealthy"])]


def holding(*cards, side=BLUE, **more):
    game = foggy(**more)
    game.battle.sides[side].hand += cards
    return game


@pytest.mark.rule("fog.draw")
def test_the_deck_has_the_books_copies_of_each_card():
    copies = dict.fromkeys(SINGLES.split(), 1) | dict.fromkeys(PAIRS.split(), 2)
    assert Counter(foggy().battle.deck.cards) == copies
    assert (len(copies), sum(copies.values())) == (45, 72)


@pytest.mark.rule("fog.draw", "ex.fog-draw")
@pytest.mark.parametrize(("test", "name"), [("D8: 1 5", "Blue"), ("D8: 5 1", "Red")])
def test_whoever_rolls_a_1_in_a_reaction_test_draws_before_the_fire(test, name):
    game = foggy()
    raced(game, test, picking("eyes-open"), SNAP)

    text = told(game)
    assert f"{name} draws a Fog of War card, for rolling a 1.\n{name} plays Eyes Open" in text
    assert text.index("Eyes Open") < text.index("Firepower")
    assert len(game.battle.deck.cards) == 71


@pytest.mark.rule("fog.draw")
def test_two_1s_draw_a_card_each():
    game = foggy()
    raced(game, "D8: 1 1", picking("good-press", "bad-press"), SNAP)
    assert [side.hand for side in game.battle.sides] == [["good-press"], ["bad-press"]]


@pytest.mark.rule("fog.draw")
def test_only_the_face_of_the_die_counts():
    lowered, raised = foggy(), opens_with("eyes-open")
    raced(lowered, "D8: 2 5", volley("5D8", "4D8"), to="south 8")
    raised.battle.deck.top = ["good-press"]
    raced(raised, "D8: 1 5", SNAP)
    assert (lowered.facts("draw", "side"), raised.facts("draw", "side")) == ([], [BLUE])


@pytest.mark.rule("fog.draw")
def test_a_1_in_an_overwatch_test_draws_too():
    game = foggy(blue=[team(*SOUTH), team(20, 30)])
    game.battle.deck.top = ["good-press"]
    game.order("2", "overwatch")
    game.order("1", "move", to="south 2", **NO_ANSWER)
    game.react("11", **NO_ANSWER)
    game.interrupt("2", "D8: 1 7", MISS, "D8: 7 2", SNAP)
    assert game.battle.sides[RED].hand == ["good-press"]


@pytest.mark.rule("fog.draw")
def test_a_scenario_without_the_deck_draws_nothing():
    game = duel()
    raced(game, "D8: 1 1", SNAP)
    assert "Fog of War" not in told(game)


@pytest.mark.rule("fog.draw")
def test_a_1_that_is_re_rolled_draws_nothing():
    game = foggy(blue=[team(*SOUTH, perks=["Reaction 1"])])
    raced(game, "D8: 1 5 6", SNAP)
    assert not game.facts("draw", "side")


@pytest.mark.rule("fog.draw")
@pytest.mark.parametrize(
    ("dice", "draws"), [(["D10: 4"], []), (["D10: 3", picking("eyes-open")], [BLUE])]
)
def test_by_the_optional_rule_the_best_unit_with_the_initiative_checks_each_turn(dice, draws):
    game = duel(blue=[team(*SOUTH), team(20, 30, quality=10)], thick_fog=True, dice=dice)
    assert game.facts("draw", "side") == draws


@pytest.mark.rule("fog.draw")
def test_an_empty_deck_is_made_up_again_from_all_but_the_cards_in_hand():
    game = holding("good-press")
    game.battle.sides[RED].plan_b, game.battle.deck.cards = ["bad-press"], []

    raced(game, "D8: 1 5", "D70: 1", volley("4D8", "4D8"))

    left = game.battle.deck.cards
    assert (len(left), {"good-press", "bad-press"} & set(left)) == (69, set())


@pytest.mark.rule("fog.draw")
@pytest.mark.parametrize(
    ("card", "dice"),
    [
        ("short-round", ["D8: 1 4 4 4", fails("3D10"), "D6: 3", volley("4D8", "3D6")]),
        ("nasty-fall", [FIRST_MAN, stands("3D10"), "D6: 2", volley("4D8", "3D8")]),
    ],
)
def test_a_mover_that_its_card_pins_or_leaves_tending_goes_nowhere(card, dice):
    game = foggy()
    game.battle.deck.top = [card]
    raced(game, "D8: 1 5", *dice)
    assert game.at("1") == SOUTH


@pytest.mark.rule("fog.draw")
@pytest.mark.parametrize(("test", "lost"), [("D8: 1 5", "1"), ("D8: 5 1", "11")])
def test_the_battle_goes_on_when_a_card_kills_the_last_man_of_a_unit_in_the_chain(test, lost):
    game = foggy(blue=[team(*SOUTH, size=1), team(40, 46)], red=[team(*NORTH, size=1)])
    game.battle.deck.top = ["local-wildlife"]
    game.order("1", "fire", target="11")
    reacts(game, test, "D2: 1; D6: 6")
    assert (game.battle.find(lost), game.shots, game.asking) == (None, [], "activate")


@pytest.mark.rule("fog.draw")
@pytest.mark.parametrize("pace", ["live", "auto", "post"])
def test_the_other_side_cannot_tell_which_card_is_held(pace):
    def seen_by_others(card):
        game, seen = opens_with(card, pace=pace), []
        for _ in range(6):
            for side in (RED, None):
                view = game.view(side)
                events = [event for event in game.events if event.known_to(side)]
                seen.append((events, view.waiting_on, view.cards, view.briefing, view.scene()))
                seen.append(view._state.model_dump_json())
            if asked := game.view(RED).decision:
                seen.append((asked.prompt, game.choices("unit")))
            game.default(game.asking)
        assert (game.battle.turn, game.battle.sides[BLUE].hand) == (4, [card])
        return seen

    first, *others = map(seen_by_others, HELD)
    assert all(other == first for other in others)


@pytest.mark.rule("fog.draw")
@pytest.mark.parametrize("card", HELD)
def test_a_held_card_is_named_to_its_holder_alone(card):
    game, title = opens_with(card), deck.CARDS[card].title
    assert f"You hold {title}" in told(game, BLUE)
    assert f"You hold {title}." in game.decision.prompt
    assert "Blue keeps a Fog of War card." in told(game, RED)
    assert title not in told(game, RED)


@pytest.mark.rule("fog.draw")
def test_a_card_on_a_hidden_unit_is_felt_in_secret_unless_it_draws_blood():
    hidden = [team(*SOUTH, hidden=True)]
    quiet = opens_with("noises-off", "D6: 5", blue=hidden)
    loud = opens_with("short-round", "D8: 4 4 4 4", blue=hidden)

    assert ("Alpha" in told(quiet, BLUE), "Alpha" in told(quiet, RED)) == (True, False)
    assert quiet.dice.streams == {"side0"}
    assert "1" in loud.known_to(RED)


@pytest.mark.rule("card.hack")
def test_spoofed_net_costs_the_enemy_one_die_of_the_next_initiative_check():
    red = [team(x, 5) for x in (5, 15, 25)]
    game = opens_with("spoofed-net", red=red, keeps_initiative=False)
    assert "Blue plays Spoofed Net" in told(game)

    # Blue has one die and one for holding it. Red has two, and one for having more units.
    game.next_turn(roll("2D8", 2), roll("2D8"))
    assert "-1 Spoofed Net" in told(game)
    game.next_turn(roll("2D8", 2), roll("3D8"))


@pytest.mark.rule("card.hack")
@pytest.mark.parametrize("rules", [{}, {"keeps_initiative": False, "turns": 1}])
def test_spoofed_net_is_kept_when_no_initiative_check_is_to_come(rules):
    game = opens_with("spoofed-net", **rules)
    assert (game.battle.sides[BLUE].hand, extras(game)) == (["spoofed-net"], [])


@pytest.mark.rule("card.clear")
def test_masks_off_waits_for_masks_on_and_ends_it():
    game = opens_with("masks-off")
    assert not extras(game)

    next_turn_brings(game, "masks-on")
    assert "Blue plays Masks Off" in told(game)
    assert not raced(game, "D8: 5 5", SNAP)


@pytest.mark.rule("card.crap")
def test_muddy_tracks_takes_stealthy_from_an_enemy():
    game = opens_with("muddy-tracks", red=STEALTHY)
    assert "Blue plays Muddy Tracks" in told(game)
    assert "11 Kite is no longer Stealthy" in told(game)
    assert not game.unit("11").traits


@pytest.mark.rule("card.crap")
def test_muddy_tracks_does_not_find_a_hidden_enemy():
    game = opens_with("muddy-tracks", red=[team(*NORTH, traits=["stealthy"], hidden=True)])
    assert (game.battle.sides[BLUE].hand, extras(game)) == (["muddy-tracks"], [])


@pytest.mark.rule("card.crap")
def test_standing_orders_do_not_give_away_what_a_hidden_unit_has_spotted():
    red = [team(*NORTH, traits=["stealthy"], hidden=True)]
    game = holding("muddy-tracks", blue=[team(10, 21, hidden=True, ambush="hold")], red=red)
    game.unit("11").spotted_by = ("1",)
    game.next_turn()
    assert game.battle.sides[BLUE].hand == ["muddy-tracks"]

    use(game, "Muddy Tracks", target="11")
    assert ["no longer" in told(game, side) for side in (BLUE, RED, None)] == [True, True, False]


@pytest.mark.rule("fog.draw", "card.crap")
@pytest.mark.parametrize("pace", ["live", "post"])
def test_a_card_that_is_kept_by_order_is_played_by_hand_at_no_cost(pace):
    red = [*STEALTHY, team(20, 14, traits=["stealthy"])]
    game = holding("muddy-tracks", "good-press", red=red, pace=pace)
    game.instruct("stance", BLUE, topic="cards", order="keep")
    game.default(game.asking)
    game.default(game.asking)
    assert extras(game) == ["muddy-tracks"]

    use(game, "Muddy Tracks", target="12")

    assert [game.unit(unit).traits for unit in ("11", "12")] == [("stealthy",), ()]
    assert game.choices("unit") == ["1", "pass"]


@pytest.mark.rule("card.valor")
def test_selfless_act_turns_several_casualties_into_one_once():
    game = opens_with("selfless-act")
    shot_at(game, volley("4D8", "5D8", hits=3), FIRST_MAN, stands("3D10"))
    assert "Blue plays Selfless Act" in told(game)
    assert (len(game.unit("1").fighters), game.battle.sides[BLUE].hand) == (3, [])


@pytest.mark.rule("card.valor")
def test_selfless_act_is_not_wasted_on_one_casualty():
    game = opens_with("selfless-act")
    loses_a_man(game, "3D10")
    assert game.battle.sides[BLUE].hand == ["selfless-act"]


@pytest.mark.rule("card.valor")
@pytest.mark.parametrize(
    ("orders", "left"),
    [
        ({"selfless": "3"}, 2),
        ({"selfless": "0"}, 2),
        ({"cards": "keep"}, 2),
        ({"cards": "keep", "selfless": "2"}, 3),
    ],
)
def test_standing_orders_say_when_a_selfless_act_is_worth_it(orders, left):
    game = opens_with("selfless-act")
    for topic, order in orders.items():
        game.instruct("stance", BLUE, topic=topic, order=order)
    shot_at(game, volley("4D8", "5D8", hits=2), *[FIRST_MAN] * (4 - left), stands(f"{left}D10"))
    assert len(game.unit("1").fighters) == left


@pytest.mark.rule("card.holo", "card.star")
@pytest.mark.parametrize(
    ("card", "title", "points"), [("bad-press", "Bad Press", -3), ("good-press", "Good Press", 3)]
)
def test_the_press_counts_only_when_the_battle_ends(card, title, points):
    game = opens_with(card, turns=2)
    game.next_turn()
    assert (game.scores, extras(game)) == ((0, 0), [])

    game.next_turn()
    assert game.scores == (points, 0)
    assert f"Blue was holding {title}" in told(game)
    assert title in game.outcome.text
