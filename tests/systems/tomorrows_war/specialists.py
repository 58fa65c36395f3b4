"""What the tests of special troops share. See `skirmish` for the usual table and teams."""

from campaign.systems.tomorrows_war.rules import aiming, gunnery
from tests.systems.tomorrows_war.fortune import NORTH, SOUTH, duel
from tests.systems.tomorrows_war.skirmish import FAILS, PASSES, team

#: A Spotting Check between D8 troops.
SPOTS, MISSES = "D8: 7 2", "D8: 2 7"


def having(*traits, at=SOUTH, figures=(), **more):
    """Return a team with some attributes."""
    return team(*at, *figures, traits=list(traits), **more)


def foe(*traits, at=NORTH, **more):
    return having(*traits, at=at, **more)


def off(inches):
    """Return the place that is so many inches south of unit 11."""
    return (NORTH[0], NORTH[1] + inches)


def versus(blue=None, red=None, *features, **rules):
    return duel(*features, blue=[blue or having()], red=[red or foe()], **rules)


def attacks(game, firer="1", target="11"):
    """Return the Firepower and Defense of each attack that a shot would be: "4D8 v 5D8"."""
    shot = aiming.shot_at(game.battle, game.unit(firer), game.unit(target))
    return [f"{pool} v {gunnery.defense(part, pool.size)}" for part, pool in gunnery.rated(shot)]


def dice(blue=None, red=None, *features, **rules):
    """Return `attacks` for unit 1 at unit 11, joined by commas."""
    return ", ".join(attacks(versus(blue, red, *features, **rules)))


def hand_to_hand(blue, red, *rolls, checks=(PASSES, FAILS)):
    """Return a game in which unit 1 has charged unit 11, which was too rattled to fire."""
    game = versus(blue, red)
    game.order("1", "charge", *checks, target="11")
    game.answer("receive-charge", *rolls, reaction="stand")
    return game


def wounds(game, unit):
    """Return how each figure of a unit is."""
    return ["down" if figure.down else figure.wound for figure in game.unit(unit).figures]
