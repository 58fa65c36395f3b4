"""The cards that change how units fight, who has the initiative, or the weather."""

from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.fog.card import Card, Dealt, Effect, clear_force, mark_force
from campaign.systems.tomorrows_war.marks.fortunes import WEATHER
from campaign.text import strong


def _on_the_pick(mark: str) -> Effect:
    return lambda dealt: dealt.mark(dealt.battle.find(dealt.pick), mark)


def _on_any_people(mark: str) -> Effect:
    return lambda dealt: dealt.mark(dealt.any_unit(only=lambda unit: not unit.robotic), mark)


def _trigger_happy(dealt: Dealt) -> None:
    dealt.mark(dealt.any_unit(only=lambda unit: not unit.hull), "trigger-happy")


def _masks_on(dealt: Dealt) -> None:
    _on_the_force("masks-on")(dealt)
    for unit in dealt.battle.units:
        if unit.robotic:
            marks.remove(unit, "masks-on")


def _on_the_force(mark: str) -> Effect:
    def effect(dealt: Dealt) -> None:
        clear_force(dealt.battle, dealt.side, mark)
        mark_force(dealt.battle, dealt.side, mark)

    return effect


def _weather(*now: str) -> Effect:
    def effect(dealt: Dealt) -> None:
        for side in (0, 1):
            clear_force(dealt.battle, side, *(now or (mark.id for mark in WEATHER)))
            for mark in now:
                mark_force(dealt.battle, side, mark)

    return effect


def _bad_weather(view: Battle, side: int) -> bool:
    return any(mark.id in view.sides[side].marks for mark in WEATHER)


def _paper_walls(dealt: Dealt) -> None:
    dealt.battle.resurvey(dealt.pick, cover=0)
    dealt.say(f"{dealt.pick} is no longer Solid Cover.")


def _word_from_home(dealt: Dealt) -> None:
    roll = dealt.dice.roll(6)
    mark_force(dealt.battle, dealt.side, "grieving" if roll <= 3 else "vengeful")
    dealt.say(f"A {roll}: the whole force's Morale is a die {'lower' if roll <= 3 else 'higher'}.")


def _crossed_wires(dealt: Dealt) -> None:
    battle, force = dealt.battle, dealt.battle.sides[dealt.side]
    if battle.keeps_initiative or battle.turn < battle.initiative_turns:
        mark_force(battle, dealt.side, "crossed-wires")
        dealt.say(f"Until the end of next turn, {force.name} may move only to get into cover.")
    else:
        force.forfeits = True
        dealt.say(f"{strong(battle.sides[1 - dealt.side].name)} will have the next initiative.")


def _back_seat_commander(dealt: Dealt) -> None:
    dealt.battle.sides[dealt.side].meddled_with = True


def _noises_off(dealt: Dealt) -> None:
    if unit := dealt.any_unit():
        roll = dealt.play.dice(views.audience(dealt.battle, unit)).roll(6)
        dealt.mark(unit, "alert" if roll <= 4 else "jumpy", roll)


CARDS = (
    Card(
        "dead-ground",
        "Dead Ground",
        "A chosen unit finds a fold in the earth: a Defense die until it moves.",
        1,
        _on_the_pick("dead-ground"),
        picks="open position",
    ),
    Card(
        "paper-walls",
        "Paper Walls",
        "The enemy picks a piece of Solid Cover, which turns out to stop nothing.",
        1,
        _paper_walls,
        bad=True,
        picks="cover",
    ),
    Card(
        "word-from-home",
        "Word from Home",
        "A friend has fallen elsewhere. On 1 to 3 the force grieves; on 4 to 6 it wants revenge.",
        2,
        _word_from_home,
    ),
    Card(
        "gale-warning",
        "Gale Warning",
        "Wind and grit ground all aircraft, and cut everyone's Optimum Range to 6\".",
        2,
        _weather("gale"),
    ),
    Card(
        "ground-mist",
        "Ground Mist",
        'No one may run, or fire beyond 18", and nothing is in Optimum Range.',
        1,
        _weather("mist"),
    ),
    Card(
        "fair-skies", "Fair Skies", "Any bad weather blows over.", 2, _weather(), helps=_bad_weather
    ),
    Card(
        "empty-pouches",
        "Empty Pouches",
        "The force is poorly supplied from now on.",
        2,
        _on_the_force("empty-pouches"),
        bad=True,
    ),
    Card(
        "crossed-wires",
        "Crossed Wires",
        "New orders make no sense, and take time to sort out.",
        2,
        _crossed_wires,
        bad=True,
    ),
    Card(
        "back-seat-commander",
        "Back-Seat Commander",
        "Headquarters meddles. The enemy has the initiative until a turn ends with a 5 or 6.",
        2,
        _back_seat_commander,
        bad=True,
        helps=lambda view, side: not view.keeps_initiative,
    ),
    Card(
        "trigger-happy",
        "Trigger Happy",
        "An infantry unit fires a die more this turn, and may then be short of ammunition.",
        2,
        _trigger_happy,
    ),
    Card(
        "on-form",
        "On Form",
        "For this turn a chosen unit has bigger dice and High Confidence.",
        2,
        _on_the_pick("on-form"),
        picks="own unit",
    ),
    Card("eyes-open", "Eyes Open", "The force reacts at +1.", 1, _on_the_force("eyes-open")),
    Card(
        "masks-on",
        "Masks On",
        "A chemical alarm: the infantry react at -1, and their Troop Quality is a die lower.",
        2,
        _masks_on,
        bad=True,
    ),
    Card(
        "noises-off",
        "Noises Off",
        "A unit hears something. On 1 to 4 it reacts at +1; on 5 or 6 it is jumpy, at -1.",
        1,
        _noises_off,
    ),
    Card(
        "cold-feet",
        "Cold Feet",
        "A unit's Morale and Confidence drop.",
        2,
        _on_any_people("cold-feet"),
        bad=True,
    ),
    Card(
        "fire-in-the-belly",
        "Fire in the Belly",
        "A unit's Morale and Confidence rise.",
        2,
        _on_any_people("fire-in-the-belly"),
    ),
)
