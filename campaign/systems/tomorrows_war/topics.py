"""Standing orders in words: what each is about, and its choices."""

from collections.abc import Callable, Iterator

from campaign.kit.topics import Standing, Topics, topic, whether
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.stance import Stance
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


TOPICS: Topics = {
    "react": topic(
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
    "reserve": topic("Dice in reserve", *((n, f"Keep {n or 'no'} dice") for n in range(7))),
    "mode": topic("Kind of fire", ("normal", "Normal fire"), ("suppress", "Suppressing fire")),
    "point": topic(
        "Point on the path", ("best", "The best shot"), ("first", "The first"), ("last", "The last")
    ),
    "answers": whether("Fired on while acting", "Return fire", "Keep its dice"),
    "hit": topic("Hit on the move", ("on", "Press on"), ("halt", "Halt")),
    "watch": whether("Start of the turn", "Go on Overwatch", "Wait for orders"),
    "interrupts": whether("On Overwatch", "Interrupt", "Do not interrupt"),
    "opportunity": whether("Opportunity fire", "Give up its activation to fire", "Never"),
    "spotted": whether("On spotting an enemy", "Open fire", "Hold fire"),
    "charged": topic(
        "When charged",
        ("judgement", "Flee only if outnumbered"),
        ("fire", "Stand and fire"),
        ("stand", "Stand without firing"),
        ("flee", "Flee"),
    ),
    "pinned": topic(
        "When Pinned", ("nearest", "The nearest cover"), ("rear", "The cover nearest home")
    ),
    "medic": whether("With figures down", "Call a medic", "Call no medic"),
    "walking": topic("Walking wounded", ("keep", "Keep them"), ("send-back", "Send them back")),
    "merge": whether("Merging", "Merge when it can", "Stay apart"),
    "cards": topic(
        "Held cards", ("use", "Play them when they help"), ("keep", "Keep them until I say")
    ).only(_in_fog),
    "selfless": topic(
        "Selfless Act", *((n, f"On {n} or more casualties") for n in (2, 3, 4)), (0, "Never")
    ).only(_in_fog),
    "powers": topic(
        "Once-a-battle abilities", ("use", "Use them when they help"), ("keep", "Save them")
    ).only(_with()),
    "extra": topic(
        "A leader's extra die",
        ("fire", "On the next attack"),
        ("defense", "On the next Defense roll"),
        ("morale", "On the next Morale Check"),
        ("keep", "Save it"),
    ).only(_with("command-die", "leadership-2")),
    "trade": topic(
        "On winning a test",
        ("none", "No swap"),
        ("get-some", "Get Some"),
        ("cover-fire", "Cover Fire"),
    ).only(_with("get-some", "cover-fire")),
    "joins": whether("Advanced Overwatch", "Join in a friend's fire", "Stay out of it").only(
        _with("advanced-overwatch")
    ),
    "spot": topic(
        "Hot Spot on a 6",
        (0, "The nearest to an objective"),
        *((n, f"Number {n}") for n in range(1, 6)),
    ).only(_reinforced),
    "arrival": topic(
        "Reinforcements",
        ("hide", "Come on hidden"),
        ("merge", "Merge with a friend there"),
        ("charge", "Charge an enemy there"),
    ).only(_reinforced),
    "shield": topic(
        "Hits on a mixed mob", ("unarmed", "Fall on the unarmed"), ("armed", "Fall on the armed")
    ).only(_mixed),
    "hatch": topic(
        "Hatches", ("shut", "Stay buttoned up"), ("open", "Try to unbutton each turn")
    ).only(_with("buttoned-up", "unbuttoned")),
    "faces": topic(
        "After a move", ("threat", "Face the enemy"), ("travel", "Face the way that it came")
    ).only(_fields(lambda unit: unit.hull)),
    "smoke": topic(
        "Smoke", ("orders", "Only when ordered"), ("fired-on", "When it is fired on")
    ).only(_with("smoke-dischargers", "smoke-grenades")),
    "missile": topic(
        "Under a steered missile", ("suppress", "Machine-gun its crew"), ("swerve", "Only swerve")
    ).only(_fields(lambda unit: unit.vehicle)),
    "clings": whether("On an enemy vehicle", "Hang on and keep attacking", "Let go").only(
        _fields(lambda unit: unit.armoured, enemy=True)
    ),
    "picks": topic(
        "Picking a victim", ("leader", "The leader first"), ("gunner", "The best gunner first")
    ).only(_with("snipers", "marksman")),
    "saddle": topic(
        "Fired on in the saddle", ("stay", "Stay mounted"), ("dismount", "Dismount")
    ).only(_with("riding")),
    "bots": topic(
        "Dumb bots",
        ("duty", "Keep to their duty"),
        ("controlled", "Be taken over each turn", "Their operator cannot then move"),
    ).only(_with("sentry-bot", "escort-bot", "patrol-bot")),
    "umbrella": topic(
        "Shells and aircraft",
        ("idle", "Shoot at them, if it has not acted"),
        ("vtols", "Shoot at them, and at VTOLs too"),
        ("never", "Leave them"),
    ).only(_has_a_sky_to_guard),
    "aircraft": whether("A VTOL in sight", "Fire on it", "Hold fire").only(
        lambda view, side: view.sides[1 - side].backing.airmobile
    ),
    "rehides": whether("Snipers who keep still", "Hide again", "Stay in view").only(
        _with("snipers")
    ),
    "spoofs": topic(
        "Spoofed fire falls on",
        ("largest", "The largest unit"),
        ("vehicle", "The best-armed vehicle"),
        ("leader", "The senior leader"),
        ("caller", "Whoever called it"),
    ).only(lambda view, side: _in_fog(view, side) and bool(view.sides[1 - side].backing.support)),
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
    return TOPICS[field].label(getattr(stance, field))


def in_words(view: Battle, standing: Standing) -> Iterator[str]:
    """Yield each order that has been set."""
    stance = Stance.model_validate(standing)
    for field, about in TOPICS.items():
        if field in standing:
            said = how_it_reacts(view, stance) if field == "react" else chosen(field, stance)
            yield f"{about.title}: {said[0].lower()}{said[1:]}"
