"""Setting standing orders, for one unit or the whole force."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import get_args

from pydantic import JsonValue

from campaign import names
from campaign.referee.menu import NONE, Form, Option, Question
from campaign.systems.tomorrows_war import topics
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.stance import Standing
from campaign.systems.tomorrows_war.steps import AnyStep
from campaign.systems.tomorrows_war.steps.asking import Ask, Moment
from campaign.systems.tomorrows_war.topics import KINDS_OF_TARGET, TOPICS
from campaign.table import places
from campaign.table.grid import Point
from campaign.text import listed, strong

_FORCE, _PROMPTS, _RESET = "all", "prompts", "reset"
_FARTHEST = 144
#: The questions that can be left to standing orders, by their kinds.
_SUBJECTS = {
    step.model_fields["kind"].default: step.subject
    for step in get_args(get_args(AnyStep)[0])
    if issubclass(step, Moment)
}


@dataclass(frozen=True)
class Change:
    """All the standing orders of a unit, or with no unit of its force, as they are to be."""

    unit: str | None
    standing: Standing
    delegated: tuple[str, ...]
    told: str


class SetStance(Ask[Change]):
    """A side changes one standing order. No one else learns that it has."""

    shortcuts = {"stance": {}}

    def prompt(self, view: Battle, side: int) -> str:
        force = view.sides[side]
        holders = [("The whole force", force.standing)]
        holders += [(unit.label, unit.standing) for unit in view.units if unit.side == side]
        lines = [
            f"{strong(name)}. {'; '.join(topics.in_words(view, standing))}."
            for name, standing in holders
            if standing
        ]
        lines += [_delegation(force.delegated)] if force.delegated else []
        intro = "Standing orders answer when you are not asked, and are filled in when you are."
        return "\n".join([intro, *(lines or ["You have set none."])])

    def menu(self, form: Form, view: Battle, side: int) -> Change:
        if (order := form.given("order")) and not form.given("topic"):
            form.imply("topic", _topic_of(order, view, side))
        if form.given("topic") and not form.given("unit"):
            form.imply("unit", _FORCE)
        holders: list[Option[Unit | None]] = [Option(_FORCE, "The whole force", None)]
        own = [unit for unit in view.units if unit.side == side and unit.soldiers]
        holders += [Option(unit.id, unit.label, unit, "", unit.names) for unit in own]
        unit = form.one(Question("unit", "Unit", "Whose standing orders?"), holders)
        form.focus = unit.id if unit and unit.position else None
        force = view.sides[side]
        standing, delegated = (unit or force).standing, force.delegated
        topic = _ask_topic(form, view, side, unit)
        name = unit.label if unit else "The whole force"
        if topic == _PROMPTS:
            delegated = _ask_delegation(form)
            told = _delegation(delegated)
        elif topic == _RESET:
            standing, told = {}, f"{name} has no standing orders of its own."
        else:
            setting = _ask_setting(form, view, side, topic)
            standing = {**standing, **setting}
            told = f"{name}. {next(topics.in_words(view, setting))}."
            exempt = [u.label for u in own if topic in u.standing and unit is None]
            told += f" This does not change the order given to {listed(exempt)}." if exempt else ""
        form.say(told)
        return Change(unit.id if unit else None, standing, delegated, told)

    def apply(self, play: Play, orders: Mapping[int, Change]) -> None:
        for side, change in orders.items():
            force = play.state.sides[side]
            (play.state.unit(change.unit) if change.unit else force).standing = change.standing
            force.delegated = change.delegated
            play.tell("stance", f"Standing order: {change.told}", brief="", to=side)


def _topic_of(order: str, view: Battle, side: int) -> str:
    """Return what an order is about, if its words leave no doubt. Else it is about reactions."""
    found = [
        field
        for field, topic in TOPICS.items()
        if topic.arises(view, side)
        and names.matches(order, topic.choices, lambda choice: choice.names)
    ]
    return found[0] if len(found) == 1 else "react"


def _ask_topic(form: Form, view: Battle, side: int, unit: Unit | None) -> str:
    stance = view.stance(unit) if unit else view.force_stance(side)
    options = [
        Option(field, topic.title, field, f"Now: {topics.chosen(field, stance)}")
        for field, topic in TOPICS.items()
        if topic.arises(view, side) or form.given("topic") == field
    ]
    if unit is None:
        options.append(Option(_PROMPTS, "Prompts", _PROMPTS, "What you are never asked about"))
    options.append(Option(_RESET, "Clear them all", _RESET))
    return form.one(Question("topic", "Topic", "About what?"), options)


def _ask_setting(form: Form, view: Battle, side: int, topic: str) -> Standing:
    value = form.one(Question("order", "Order", "What is the order?"), TOPICS[topic].choices)
    setting: Standing = {topic: value}
    if topic != "react":
        return setting
    if value in ("within", "ambush"):
        question = Question("inches", "Inches", "At how many inches?")
        setting["inches"] = form.number(question, (4, 6, 8, 10, 12, 16, 24), 1, _FARTHEST)
    elif value == "only":
        enemies = view.fighting(1 - side)
        options = [Option(enemy.id, enemy.label, enemy.id, "", enemy.names) for enemy in enemies]
        options += [Option(key, kind.capitalize(), key) for key, kind in KINDS_OF_TARGET.items()]
        setting["target"] = form.one(Question("target", "Target", "At whom?"), options)
    elif value == "evade":
        setting["place"] = _ask_place(form, view, side)
    return setting


def _ask_place(form: Form, view: Battle, side: int) -> JsonValue:
    table, home = view.table, view.front(1 - side)

    def read(text: str) -> Option[Point | None]:
        at = places.read(text, table, home, view.ground.standing_room, view.front(side))[-1]
        return Option(text, places.describe(table, at), at)

    options: list[Option[Point | None]] = [Option(NONE, "Wherever is safest", None)]
    options += [
        Option(spot.name, spot.name, spot.at)
        for feature, grade in zip(table.features, view.ground.cover, strict=True)
        if grade
        for spot in places.spots(feature, home, view.ground.standing_room, home)[:1]
    ]
    at = form.place(Question("to", "Place", "Where to?"), options, read, "a square or a feature")
    return list(at) if at else None


def _ask_delegation(form: Form) -> tuple[str, ...]:
    options = [Option(kind, subject.capitalize(), kind) for kind, subject in _SUBJECTS.items()]
    question = Question("order", "Never ask about", "What should standing orders always answer?")
    return tuple(sorted(form.several(question, options)))


def _delegation(delegated: tuple[str, ...]) -> str:
    if not delegated:
        return "You are asked whatever the pace allows."
    return f"You are never asked about {listed(_SUBJECTS[kind] for kind in delegated)}."
