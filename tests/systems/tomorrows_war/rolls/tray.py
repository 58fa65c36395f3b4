"""Rolls made with real dice, which must all be used."""

from campaign import registry
from campaign.text import plain
from tests.scripted import Scripted


def read(name, saved=None, **given):
    return registry.find_roll(name).read({key: str(v) for key, v in given.items()}, saved)


def roll(name, dice, saved=None, **given):
    return read(name, saved, **given).rolled(Scripted(), dice)


def told(name, dice, saved=None, **given):
    return plain("\n".join(roll(name, dice, saved, **given).lines))


def pools(**given):
    """Return the dice of a shot, as "5D8 against 4D6"."""
    return read("fire", **given).odds().dice
