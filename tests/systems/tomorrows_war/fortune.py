"""What the tests of cards and perks share. See `skirmish` for the usual table and teams."""

from campaign.systems.tomorrows_war.fog import deck
from campaign.text import plain
from tests.systems.tomorrows_war.skirmish import BLUE, RED, Skirmish, stands, team, volley

#: Units 1 and 11 stand here unless a test says otherwise, 16" apart.
SOUTH, NORTH = (10, 30), (10, 14)
MISS = volley("4D8", "5D8")
#: A shot at a team that is moving.
SNAP = volley("4D8", "4D8")
NO_ANSWER = {"return": "no"}
LEADER = {"leads": "team"}
MORE = "Cards, abilities and reserves"


def duel(*features, blue=None, red=None, **rules):
    blue, red = blue or [team(*SOUTH)], red or [team(*NORTH)]
    return Skirmish(blue, red, *features, **{"reserve": True, **rules})


def foggy(*features, **more):
    return duel(*features, fog_of_war=True, **more)


def picking(*cards):
    """Script the dice that draw some cards from a full deck."""
    left, dice = deck.whole(), []
    for card in cards:
        dice.append(f"D{len(left)}: {left.index(card) + 1}")
        left.remove(card)
    return "; ".join(dice)


def opens_with(card, *dice, features=(), blue_side=None, **more):
    """Return a game in which Blue has drawn a card as turn 1 began."""
    side = {"opening_card": True, **(blue_side or {})}
    return foggy(*features, blue_side=side, dice=[picking(card), *dice], **more)


def next_turn_brings(game, card, *dice):
    """Have Blue draw a card as the next turn begins."""
    game.battle.deck.top.append(card)
    game.battle.sides[RED].powers = ("unpredictable",)
    game.next_turn(*dice)


def told(game, side=None):
    return plain(game.heard_by(side))


def extras(game):
    """Return the cards and abilities that the side being asked could use now."""
    offered = "more" in game.choices("unit")
    return game.choices("extra", unit=MORE) if offered else []


def use(game, extra, *dice, **draft):
    game.answer(game.asking, *dice, unit=MORE, extra=extra, **draft)


def shot_at(game, *dice, **draft):
    """Have unit 11 fire at unit 1 in the End Phase."""
    game.end_phase()
    game.fire("11", "1", *dice, **draft)


def loses_a_man(game, morale, defense="5D8"):
    """Have unit 11 fell one of unit 1, which then stands on these Morale dice."""
    shot_at(game, volley("4D8", defense, hits=1), f"D8: 8; {stands(morale)}")


def raced(game, test, *dice, **draft):
    """Move unit 1 under the fire of unit 11, and return whether that won the Reaction Test."""
    game.order("1", "move", **{"to": "south 2", **NO_ANSWER, **draft})
    reacts(game, test, *dice)
    return game.facts("test", "won")[0]


def reacts(game, *dice):
    """Have unit 11 react, and decline any chance to interrupt it."""
    if len(game.battle.fighting(BLUE)) == 1:
        game.react("11", *dice)
    else:
        game.react("11")
        game.interrupt("none", *dice)
