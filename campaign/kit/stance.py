"""Setting standing orders, for one unit or the whole force."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, ClassVar

from campaign import names
from campaign.kit import topics
from campaign.kit.battle import AnyBattle
from campaign.kit.pieces import Piece
from campaign.kit.topics import Standing, Topics
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Ask, Play
from campaign.text import listed, strong

_FORCE, _NEVER, _ALWAYS = "all", "prompts", "ask"
_WHOLE_FORCE = "The whole force"
TOPIC = Question("topic", "Topic", "About what?")
RESET = Option("reset", "Clear them all", "reset")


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
        chosen = force.delegated or force.insists
        prompts = [self._prompts(force.delegated, force.insists)] if chosen else []
        return overview(view, side, partial(topics.in_words, view.topics), prompts)

    def menu(self, form: Form, view: AnyBattle, side: int) -> Change:
        if topic := topic_meant(form, view.topics):
            form.imply("topic", topic)
        own = [unit for unit in view.units if unit.side == side and not unit.fate]
        unit: Piece | None = ask_holder(form, own)
        force = view.sides[side]
        standing = unit.standing if unit else force.standing
        change = Change(unit.id if unit else None, standing, force.delegated, force.insists)
        topic = _ask_topic(form, view, side, unit)
        if topic in (_NEVER, _ALWAYS):
            change = self._ask_prompts(form, change, never=topic == _NEVER)
        elif topic == RESET.key:
            change = replace(change, standing={}, told=cleared(unit))
        else:
            question = Question("order", "Order", "What is the order?")
            setting = {topic: form.one(question, view.topics[topic].choices)}
            told = ordered(unit, own, topic, next(topics.in_words(view.topics, setting)))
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


def overview(
    view: Any, side: int, in_words: Callable[[Standing], Iterator[str]], more: Sequence[str]
) -> str:
    """Return all the standing orders that a side has set, and then some more lines."""
    holders = [(_WHOLE_FORCE, view.sides[side].standing)]
    holders += [(unit.label, unit.standing) for unit in view.units if unit.side == side]
    lines = [f"{strong(name)}. {'; '.join(in_words(set_))}." for name, set_ in holders if set_]
    intro = "Standing orders answer when you are not asked, and are filled in when you are."
    return "\n".join([intro, *([*lines, *more] or ["You have set none."])])


def topic_meant(form: Form, among: Topics, otherwise: str | None = None) -> str | None:
    """Return what an order that was typed with no topic is about, if its words leave no doubt."""
    order = form.given("order")
    if not order or form.given("topic"):
        return None
    found = [k for k, t in among.items() if names.matches(order, t.choices, lambda c: c.names)]
    return found[0] if len(found) == 1 else otherwise


def ask_holder(form: Form, own: Sequence[Any]) -> Any:
    """Ask for a unit, or with None the whole force. A topic with no unit is about the force."""
    if form.given("topic") and not form.given("unit"):
        form.imply("unit", _FORCE)
    holders: list[Option[Any]] = [Option(_FORCE, _WHOLE_FORCE, None)]
    holders += [Option(unit.id, unit.label, unit, "", unit.names) for unit in own]
    unit = form.one(Question("unit", "Unit", "Whose standing orders?"), holders)
    form.focus = unit.id if unit and unit.position else None
    return unit


def cleared(unit: Any) -> str:
    """Return what is said when a unit's orders are cleared, or with no unit its force's."""
    return f"{unit.label if unit else _WHOLE_FORCE} has no standing orders of its own."


def ordered(unit: Any, own: Sequence[Any], topic: str, order: str) -> str:
    """Return what is said of a new order. One for the force leaves its units their own."""
    exempt = listed(other.label for other in own if unit is None and topic in other.standing)
    told = f"{unit.label if unit else _WHOLE_FORCE}. {order}."
    return f"{told} This does not change the order given to {exempt}." if exempt else told


def _ask_topic(form: Form, view: AnyBattle, side: int, unit: Piece | None) -> str:
    options = []
    for key, topic in view.topics.items():
        if topic.arises(view, side) or form.given("topic") == key:
            now = view.stance(unit, key) if unit else view.force_stance(side, key)
            options.append(Option(key, topic.title, key, f"Now: {topic.label(now)}"))
    if unit is None:
        options.append(Option(_NEVER, "Never ask me", _NEVER, "What standing orders always answer"))
        options.append(Option(_ALWAYS, "Always ask me", _ALWAYS, "Even if it holds up the game"))
    return form.one(TOPIC, [*options, RESET])
