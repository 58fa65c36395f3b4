"""Setting standing orders, for one unit or the whole force."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial
from typing import get_args

from pydantic import JsonValue

from campaign.kit import stance
from campaign.kit.topics import Standing
from campaign.referee.menu import NONE, Form, Option, Question
from campaign.systems.tomorrows_war import topics
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.steps import AnyStep
from campaign.systems.tomorrows_war.steps.asking import Ask, Moment
from campaign.systems.tomorrows_war.topics import KINDS_OF_TARGET, TOPICS
from campaign.table import places
from campaign.table.grid import Point
from campaign.text import listed

_PROMPTS = "prompts"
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
        delegated = view.sides[side].delegated
        prompts = [_delegation(delegated)] if delegated else []
        return stance.overview(view, side, partial(topics.in_words, view), prompts)

    def menu(self, form: Form, view: Battle, side: int) -> Change:
        if form.given("order"):
            arising = {field: about for field, about in TOPICS.items() if about.arises(view, side)}
            if topic := stance.topic_meant(form, arising, otherwise="react"):
                form.imply("topic", topic)
        own = [unit for unit in view.units if unit.side == side and unit.soldiers]
        unit: Unit | None = stance.ask_holder(form, own)
        force = view.sides[side]
        standing, delegated = (unit or force).standing, force.delegated
        topic = _ask_topic(form, view, side, unit)
        if topic == _PROMPTS:
            delegated = _ask_delegation(form)
            told = _delegation(delegated)
        elif topic == stance.RESET.key:
            standing, told = {}, stance.cleared(unit)
        else:
            setting = _ask_setting(form, view, side, topic)
            standing = {**standing, **setting}
            told = stance.ordered(unit, own, topic, next(topics.in_words(view, setting)))
        form.say(told)
        return Change(unit.id if unit else None, standing, delegated, told)

    def apply(self, play: Play, orders: Mapping[int, Change]) -> None:
        for side, change in orders.items():
            force = play.state.sides[side]
            (play.state.unit(change.unit) if change.unit else force).standing = change.standing
            force.delegated = change.delegated
            play.tell("stance", f"Standing order: {change.told}", brief="", to=side)


def _ask_topic(form: Form, view: Battle, side: int, unit: Unit | None) -> str:
    now = view.stance(unit) if unit else view.force_stance(side)
    options = [
        Option(field, topic.title, field, f"Now: {topics.chosen(field, now)}")
        for field, topic in TOPICS.items()
        if topic.arises(view, side) or form.given("topic") == field
    ]
    if unit is None:
        options.append(Option(_PROMPTS, "Prompts", _PROMPTS, "What you are never asked about"))
    return form.one(stance.TOPIC, [*options, stance.RESET])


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
