"""What both sides are told before a battle."""

from collections.abc import Iterator

from campaign.systems.tomorrows_war import aims
from campaign.systems.tomorrows_war.battle import Battle, Side
from campaign.systems.tomorrows_war.house_rules import USUAL_MARGIN
from campaign.text import counted, listed, strong


def briefing(view: Battle) -> list[str]:
    """Return the conditions, each side's aims, and the house rules."""
    length = "5 to 8 turns" if view.variable_length else counted(view.turns, "turn")
    lines = [" ".join([view.briefing, f"It lasts {length}.", *_conditions(view)]).strip()]
    for side in view.sides if view.scored_by != "missions" else ():
        lines.append(f"{strong(side.name)}, from the {side.edge}. {side.briefing}".strip())
        lines += [*_points(view, side.name), *side.notes, *_backing(side)]
    if shared := _points(view, None):
        lines += [strong("Either side"), *shared]
    rules = [f"• {rule}" for rule in view.house_rules.in_words()]
    if view.winning_margin != USUAL_MARGIN:
        rules.append(f"• A lead of {counted(view.winning_margin, 'point')} wins.")
    if rules:
        lines += [strong("House rules"), *rules]
    return lines


def _conditions(view: Battle) -> Iterator[str]:
    if view.initiative_turns > 1 and not view.keeps_initiative:
        yield f"Whoever has the initiative first keeps it for {view.initiative_turns} turns."
    if view.uprising or view.mobs:
        yield f"The Insurgency Level is {view.insurgency_level}."
    if view.night:
        yield "It is night."
    hazards = {"bad-air": "The air kills.", "odd-gravity": "The gravity is strange."}
    yield from (text for mark, text in hazards.items() if mark in view.sides[0].marks)
    rules = (("Fog of War", view.deck is not None), ("Combat Stress", view.uses_stress))
    if used := [name for name, applies in rules if applies]:
        yield f"It is played with {listed(used)}."


def _backing(side: Side) -> Iterator[str]:
    backing = side.backing
    for support in backing.support:
        kind = "an air strike" if support.flies else "a salvo"
        yield f"On call: {support.name}, {kind} of {support.effect}."
    has = (
        (f"a Grid of Tech Level {backing.grid}", backing.grid),
        ("a Savant", backing.savant),
        ("a UAV" if backing.drones == "uav" else "distributed drones", backing.drones),
        (f"{backing.air_defence} air defence", backing.air_defence != "none"),
        (f"{backing.ambient_fire}D8 of ground fire at any VTOL", backing.ambient_fire),
        *((f"command of the {sphere}", True) for sphere in backing.superiority),
        ("counter-battery fire", backing.counter_battery),
        ("C-RAM", backing.c_ram),
    )
    if found := [what for what, applies in has if applies]:
        yield f"It has {listed(found)}."


def _points(view: Battle, side: str | None) -> list[str]:
    return [f"• {aims.described(goal)}" for goal in view.objectives if goal.side == side]
