"""Standing orders in words: what each is about, and its choices."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace

from pydantic import JsonValue

from campaign.referee.menu import Option
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.stance import Stance, Standing
from campaign.table import places
from campaign.text import inches

#: What "only at" can name besides a unit.
KINDS_OF_TARGET = {
    "running": "units that run",
    "exposed": "Exposed units",
    "teams": "Weapon Teams",
    "leaders": "squad and platoon leaders",
    "vehicles": "vehicles and guns",
    "infantry": "infantry",
}


@dataclass(frozen=True)
class Topic:
    """One field of a `Stance`."""

    title: str
    choices: tuple[Option[JsonValue], ...]
    #: Whether it can come up for a side in a battle.
    arises: Callable[[Battle, int], bool] = lambda view, side: True

    def only(self, arises: Callable[[Battle, int], bool]) -> "Topic":
        return replace(self, arises=arises)


def _topic(title: str, *choices: tuple[JsonValue, str] | tuple[JsonValue, str, str]) -> Topic:
    return Topic(title, tuple(Option(str(c[0]), c[1], c[0], *c[2:]) for c in choices))


def _whether(title: str, yes: str, no: str) -> Topic:
    return _topic(title, ("yes", yes), ("no", no))


def _with(*perks: str) -> Callable[[Battle, int], bool]:
    """Return a test of whether a side has one of some perks, or with none named any at all."""

    def arises(view: Battle, side: int) -> bool:
        force = view.sides[side]
        had = {mark for unit in view.units if unit.side == side for mark in unit.marks}
        had |= {*force.powers, *(["plan-b"] if force.plan_b else [])}
        return bool(had & set(perks or (*marks.DEVELOPMENTS, *force.powers)))

    return arises


def _has_a_sky_to_guard(view: Battle, side: int) -> bool:
    enemy = view.sides[1 - side].backing
    return bool(view.sides[side].backing.grid and (enemy.support or enemy.airmobile))


def _fields(
    test: Callable[[Unit], object], *, enemy: bool = False
) -> Callable[[Battle, int], bool]:
    """Return a test of whether a side, or as far as it knows its enemy, has some kind of unit."""
    return lambda view, side: any(test(unit) for unit in view.units if (unit.side != side) == enemy)


def _in_fog(view: Battle, side: int) -> bool:
    return view.deck is not None


def _reinforced(view: Battle, side: int) -> bool:
    return view.uprising is not None and view.uprising.side == side


def _mixed(view: Battle, side: int) -> bool:
    return any(unit.supporters for unit in view.units if unit.side == side)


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
    "cards": _topic(
        "Held cards", ("use", "Play them when they help"), ("keep", "Keep them until I say")
    ).only(_in_fog),
    "selfless": _topic(
        "Selfless Act", *((n, f"On {n} or more casualties") for n in (2, 3, 4)), (0, "Never")
    ).only(_in_fog),
    "powers": _topic(
        "Once-a-battle abilities", ("use", "Use them when they help"), ("keep", "Save them")
    ).only(_with()),
    "extra": _topic(
        "A leader's extra die",
        ("fire", "On the next attack"),
        ("defense", "On the next Defense roll"),
        ("morale", "On the next Morale Check"),
        ("keep", "Save it"),
    ).only(_with("command-die", "leadership-2")),
    "trade": _topic(
        "On winning a test",
        ("none", "No swap"),
        ("get-some", "Get Some"),
        ("cover-fire", "Cover Fire"),
    ).only(_with("get-some", "cover-fire")),
    "joins": _whether("Advanced Overwatch", "Join in a friend's fire", "Stay out of it").only(
        _with("advanced-overwatch")
    ),
    "spot": _topic(
        "Hot Spot on a 6",
        (0, "The nearest to an objective"),
        *((n, f"Number {n}") for n in range(1, 6)),
    ).only(_reinforced),
    "arrival": _topic(
        "Reinforcements",
        ("hide", "Come on hidden"),
        ("merge", "Merge with a friend there"),
        ("charge", "Charge an enemy there"),
    ).only(_reinforced),
    "shield": _topic(
        "Hits on a mixed mob", ("unarmed", "Fall on the unarmed"), ("armed", "Fall on the armed")
    ).only(_mixed),
    "hatch": _topic(
        "Hatches", ("shut", "Stay buttoned up"), ("open", "Try to unbutton each turn")
    ).only(_with("buttoned-up", "unbuttoned")),
    "faces": _topic(
        "After a move", ("threat", "Face the enemy"), ("travel", "Face the way that it came")
    ).only(_fields(lambda unit: unit.hull)),
    "smoke": _topic(
        "Smoke", ("orders", "Only when ordered"), ("fired-on", "When it is fired on")
    ).only(_with("smoke-dischargers", "smoke-grenades")),
    "missile": _topic(
        "Under a steered missile", ("suppress", "Machine-gun its crew"), ("swerve", "Only swerve")
    ).only(_fields(lambda unit: unit.vehicle)),
    "clings": _whether("On an enemy vehicle", "Hang on and keep attacking", "Let go").only(
        _fields(lambda unit: unit.armoured, enemy=True)
    ),
    "picks": _topic(
        "Picking a victim", ("leader", "The leader first"), ("gunner", "The best gunner first")
    ).only(_with("snipers", "marksman")),
    "saddle": _topic(
        "Fired on in the saddle", ("stay", "Stay mounted"), ("dismount", "Dismount")
    ).only(_with("riding")),
    "bots": _topic(
        "Dumb bots",
        ("duty", "Keep to their duty"),
        ("controlled", "Be taken over each turn", "Their operator cannot then move"),
    ).only(_with("sentry-bot", "escort-bot", "patrol-bot")),
    "umbrella": _topic(
        "Shells and aircraft",
        ("idle", "Shoot at them, if it has not acted"),
        ("vtols", "Shoot at them, and at VTOLs too"),
        ("never", "Leave them"),
    ).only(_has_a_sky_to_guard),
    "aircraft": _whether("A VTOL in sight", "Fire on it", "Hold fire").only(
        lambda view, side: view.sides[1 - side].backing.airmobile
    ),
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
