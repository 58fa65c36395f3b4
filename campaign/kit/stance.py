"""Setting standing orders, for one unit or the whole force."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, ClassVar

from campaign import names
from campaign.kit import topics
from campaign.kit.battle import AnyBattle
from campaign.kit.pieces import Piece
from campaign.kit.topics import Standing
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Ask, Play
from campaign.text import listed, strong

_FORCE, _NEVER, _ALWAYS, _RESET = "all", "prompts", "ask", "reset"
_WHOLE_FORCE = "The whole force"


@dataclass(frozen=True)
class Change:
    """All the standing orders of a unit, or with no unit of its force, as they are to be."""

    unit: str | None
    standing: Standing
    delegated: tuple[str, ...]
    insists: tuple[str, ...]
    told: str = ""


class SetStance(Ask[Any, Change]):
    """A side changes one standing order. No one else learns that it has."""

    #: What each kind of question that standing orders can answer is about.
    subjects: dict[str, str]

    shortcuts: ClassVar[Mapping[str, Draft]] = {"stance": {}}

    def prompt(self, view: AnyBattle, side: int) -> str:
        force = view.sides[side]
        holders = [(_WHOLE_FORCE, force.standing)]
        holders += [(unit.label, unit.standing) for unit in view.units if unit.side == side]
        lines = [
            f"{strong(name)}. {'; '.join(topics.in_words(view.topics, standing))}."
            for name, standing in holders
            if standing
        ]
        if force.delegated or force.insists:
            lines.append(self._prompts(force.delegated, force.insists))
        intro = "Standing orders answer when you are not asked, and are filled in when you are."
        return "\n".join([intro, *(lines or ["You have set none."])])

    def menu(self, form: Form, view: AnyBattle, side: int) -> Change:
        _imply(form, view)
        own = [unit for unit in view.units if unit.side == side and not unit.fate]
        holders: list[Option[Piece | None]] = [Option(_FORCE, _WHOLE_FORCE, None)]
        holders += [Option(unit.id, unit.label, unit, "", unit.names) for unit in own]
        unit = form.one(Question("unit", "Unit", "Whose standing orders?"), holders)
        form.focus = unit.id if unit and unit.position else None
        force, name = view.sides[side], unit.label if unit else _WHOLE_FORCE
        standing = unit.standing if unit else force.standing
        change = Change(unit.id if unit else None, standing, force.delegated, force.insists)
        topic = _ask_topic(form, view, side, unit)
        if topic in (_NEVER, _ALWAYS):
            change = self._ask_prompts(form, change, never=topic == _NEVER)
        elif topic == _RESET:
            change = replace(change, standing={}, told=f"{name} has no standing orders of its own.")
        else:
            question = Question("order", "Order", "What is the order?")
            setting = {topic: form.one(question, view.topics[topic].choices)}
            told = f"{name}. {next(topics.in_words(view.topics, setting))}."
            if exempt := [u.label for u in own if topic in u.standing and unit is None]:
                told += f" This does not change the order given to {listed(exempt)}."
            change = replace(change, standing={**standing, **setting}, told=told)
        form.say(change.told)
        return change

    def apply(self, play: Play[Any], orders: Mapping[int, Change]) -> None:
        battle: AnyBattle = play.state
        for side, change in orders.items():
            force = battle.sides[side]
            (battle.unit(change.unit) if change.unit else force).standing = change.standing
            force.delegated, force.insists = change.delegated, change.insists
            play.tell("stance", f"Standing order: {change.told}", brief="", to=side)

    def _ask_prompts(self, form: Form, change: Change, *, never: bool) -> Change:
        options = [Option(kind, about.capitalize(), kind) for kind, about in self.subjects.items()]
        prompt = f"What should you {'never' if never else 'always'} be asked about?"
        chosen = tuple(sorted(form.several(Question("order", "Prompts", prompt), options)))
        others = tuple(
            k for k in (change.insists if never else change.delegated) if k not in chosen
        )
        delegated, insists = (chosen, others) if never else (others, chosen)
        told = self._prompts(delegated, insists)
        return replace(change, delegated=delegated, insists=insists, told=told)

    def _prompts(self, delegated: tuple[str, ...], insists: tuple[str, ...]) -> str:
        said = [
            f"You are {when} asked about {listed(self.subjects[kind] for kind in kinds)}."
            for when, kinds in (("never", delegated), ("always", insists))
            if kinds
        ]
        return " ".join(said) or "You are asked whatever the pace allows."


def _imply(form: Form, view: AnyBattle) -> None:
    """Fill in the topic of an order whose words leave no doubt, and the force if no unit."""
    if (order := form.given("order")) and not form.given("topic"):
        found = [
            key
            for key, topic in view.topics.items()
            if names.matches(order, topic.choices, lambda choice: choice.names)
        ]
        if len(found) == 1:
            form.imply("topic", found[0])
    if form.given("topic") and not form.given("unit"):
        form.imply("unit", _FORCE)


def _ask_topic(form: Form, view: AnyBattle, side: int, unit: Piece | None) -> str:
    options = []
    for key, topic in view.topics.items():
        if topic.arises(view, side) or form.given("topic") == key:
            now = view.stance(unit, key) if unit else view.force_stance(side, key)
            options.append(Option(key, topic.title, key, f"Now: {topic.label(now)}"))
    if unit is None:
        options.append(Option(_NEVER, "Never ask me", _NEVER, "What standing orders always answer"))
        options.append(Option(_ALWAYS, "Always ask me", _ALWAYS, "Even if it holds up the game"))
    options.append(Option(_RESET, "Clear them all", _RESET))
    return form.one(Question("topic", "Topic", "About what?"), options)
