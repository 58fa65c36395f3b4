"""Standing orders in words: what each is about, and its choices."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from pydantic import JsonValue

from campaign.referee.menu import Option
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.stance import Stance, Standing
from campaign.table import places
from campaign.text import inches

#: What "only at" can name besides a unit.
KINDS_OF_TARGET = {
    "running": "units that run",
    "exposed": "Exposed units",
    "teams": "Weapon Teams",
    "leaders": "squad and platoon leaders",
}


@dataclass(frozen=True)
class Topic:
    """One field of a `Stance`."""

    title: str
    choices: tuple[Option[JsonValue], ...]


def _topic(title: str, *choices: tuple[JsonValue, str] | tuple[JsonValue, str, str]) -> Topic:
    return Topic(title, tuple(Option(str(c[0]), c[1], c[0], *c[2:]) for c in choices))


def _whether(title: str, yes: str, no: str) -> Topic:
    return _topic(title, ("yes", yes), ("no", no))


TOPICS: Mapping[str, Topic] = {
    "react": _topic(
        "Reactions",
        ("judgement", "Use judgement", "Fire if targeted, or with an even chance to hit"),
        ("at-will", "Fire at will", "Take every shot"),
        ("within", "Fire within a range", "And when targeted"),
        ("only", "Fire only at one target or kind", "And when targeted"),
        ("return", "Return fire only"),
        ("evade", "Evade", "Move to a place, or out of sight, instead of firing"),
        ("hold", "Hold", "Never react"),
        ("ambush", "Ambush at a range", "While hidden, fire as soon as an enemy is that near"),
        ("ask", "Ask me", "At any pace. The wait can give a hidden unit away"),
    ),
    "reserve": _topic("Dice in reserve", *((n, f"Keep {n or 'no'} dice") for n in range(7))),
    "mode": _topic("Kind of fire", ("normal", "Normal fire"), ("suppress", "Suppressing fire")),
    "point": _topic(
        "Point on the path", ("best", "The best shot"), ("first", "The first"), ("last", "The last")
    ),
    "answers": _whether("Fired on while acting", "Return fire", "Keep its dice"),
    "hit": _topic("Hit on the move", ("on", "Press on"), ("halt", "Halt")),
    "watch": _whether("Start of the turn", "Go on Overwatch", "Wait for orders"),
    "interrupts": _whether("On Overwatch", "Interrupt", "Do not interrupt"),
    "opportunity": _whether("Opportunity fire", "Give up its activation to fire", "Never"),
    "spotted": _whether("On spotting an enemy", "Open fire", "Hold fire"),
    "charged": _topic(
        "When charged",
        ("judgement", "Flee only if outnumbered"),
        ("fire", "Stand and fire"),
        ("stand", "Stand without firing"),
        ("flee", "Flee"),
    ),
    "shaken": _topic(
        "When Pinned", ("nearest", "The nearest cover"), ("rear", "The cover nearest home")
    ),
    "medic": _whether("With figures down", "Call a medic", "Call no medic"),
    "walking": _topic("Walking wounded", ("keep", "Keep them"), ("send-back", "Send them back")),
    "merge": _whether("Merging", "Merge when it can", "Stay apart"),
}


def how_it_reacts(view: Battle, stance: Stance) -> str:
    """Return the order for reactions, with its range, target or place."""
    if stance.react in ("within", "ambush"):
        verb = "Fire within" if stance.react == "within" else "Ambush at"
        return f"{verb} {inches(stance.inches)}"
    if stance.react == "only":
        named = view.find(stance.target)
        target = named.label if named else KINDS_OF_TARGET.get(stance.target, stance.target)
        return f"Fire only at {target}"
    if stance.react == "evade" and stance.place:
        return f"Evade to {places.describe(view.table, stance.place)}"
    return chosen("react", stance)


def chosen(field: str, stance: Stance) -> str:
    """Return the label of a stance's choice on one topic."""
    return next(c.label for c in TOPICS[field].choices if c.value == getattr(stance, field))


def in_words(view: Battle, standing: Standing) -> Iterator[str]:
    """Yield each order that has been set."""
    stance = Stance.model_validate(standing)
    for field, topic in TOPICS.items():
        if field in standing:
            said = how_it_reacts(view, stance) if field == "react" else chosen(field, stance)
            yield f"{topic.title}: {said[0].lower()}{said[1:]}"
