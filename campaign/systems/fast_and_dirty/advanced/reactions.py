"""What a side does with an Inspiration card, and with a Reaction card."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal, NamedTuple

from campaign.kit.asking import Habits, Moment
from campaign.kit.commands import PASS, unit_option
from campaign.kit.topics import Topics, topic
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced import wounded
from campaign.systems.fast_and_dirty.advanced.moments import say_move
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.menus.routes import Route
from campaign.systems.fast_and_dirty.rules import movement, shooting, sight
from campaign.systems.fast_and_dirty.rules.aiming import Aim
from campaign.systems.fast_and_dirty.rules.movement import Stride
from campaign.systems.fast_and_dirty.steps.firing import Fire
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.systems.fast_and_dirty.wording import prospect
from campaign.table.paths import Path
from campaign.text import strong

#: The inches that an inspired squad moves.
_DASH = 3
_WHAT = Question("action", "Action", "What does it do?")


class Answer(NamedTuple):
    """What one unit does, and any way that it goes."""

    unit: str
    action: str
    path: Path = ()


def veterans(battle: Battle, side: int) -> list[Unit]:
    """Return a side's squads that have a good leader."""
    return [unit for unit in battle.force(side) if unit.experience > 0 and not unit.leaderless]


def _gains(view: Battle, unit: Unit) -> list[str]:
    """Return what a squad would gain by, with its standing order first."""
    useful = {
        "rally": unit.marker == "under-fire",
        "aid": unit.wounded and view.options.wounded and view.stance(unit, "inspiration") == "aid",
        "morale": not unit.inspired,
    }
    first = view.stance(unit, "inspiration")
    return sorted((key for key in useful if useful[key]), key=lambda key: key != first)


def _need(view: Battle, unit: Unit) -> tuple[bool, bool, int]:
    gains = _gains(view, unit)
    return (
        view.stance(unit, "inspiration") not in gains,
        not gains,
        len(unit.fit) - len(unit.figures),
    )


class Inspire(Moment[Battle, Answer | None]):
    """A veteran squad leader pushes his squad to do one thing."""

    kind: Literal["inspiration"] = "inspiration"
    subject = "Inspiration cards"
    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}}

    def prompt(self, view: Battle, side: int) -> str:
        return "One of your veteran squad leaders can inspire his squad."

    def menu(self, form: Form, view: Battle, side: int) -> Answer | None:
        squads = sorted(veterans(view, side), key=lambda unit: _need(view, unit))
        if not squads:
            return None
        unit = form.one(
            Question("unit", "Unit", "Which squad?"), [unit_option(view, u) for u in squads]
        )
        stride, form.focus = Stride(view, unit, "dash", _DASH), unit.id
        choices = (
            ("rally", "Remove Under Fire", unit.marker == "under-fire"),
            ("morale", "Pass its next morale test", True),
            ("aid", "Treat one of its wounded", unit.wounded and view.options.wounded),
            (
                "move",
                'Move 3"',
                not (unit.hidden or movement.stuck(view, unit)) and stride.can_move,
            ),
        )
        options = [Option(key, label, key) for key, label, possible in choices if possible]
        first = next(iter(_gains(view, unit)), "morale")
        action = form.one(_WHAT, sorted(options, key=lambda option: option.key != first))
        if action != "move":
            form.say(f"{unit.label}: {form.answers[-1].label.lower()}.")
            return Answer(unit.id, action)
        say_move(form, view, unit, "moves", way := Route(stride).ask(form))
        return Answer(unit.id, action, way)

    def habits(self, view: Battle, order: Answer | None) -> Habits:
        return [(None, "inspiration", order.action)] if order and not order.path else []

    def apply(self, play: Play[Battle], orders: Mapping[int, Answer | None]) -> None:
        if (answer := orders[self.side]) is None:
            return
        unit = play.state.unit(answer.unit)
        if answer.action == "move":
            play.then(Move(unit=unit.id, path=answer.path, pace="dash"))
        elif answer.action == "aid":
            wounded.treat(play, unit, unit.wounded[:1])
        else:
            rallies = answer.action == "rally"
            unit.marker, unit.inspired = (
                "" if rallies else unit.marker,
                unit.inspired or not rallies,
            )
            result = "is no longer Under Fire" if rallies else "will pass its next morale test"
            play.tell("inspired", f"{unit.label} {strong(result)}.", to=play.state.audience(unit))


class React(Moment[Battle, Answer | None]):
    """One unit that can see an enemy whose card has come up may fire at it, or move."""

    kind: Literal["reaction"] = "reaction"
    subject = "Reaction cards"
    shortcuts: ClassVar[Mapping[str, Draft]] = {
        "react": {},
        "fire": {"action": "fire"},
        "pass": {"unit": PASS},
    }

    enemy: str

    def prompt(self, view: Battle, side: int) -> str:
        return f"{view.unit(self.enemy).label} is about to act. One of your units can react."

    def menu(self, form: Form, view: Battle, side: int) -> Answer | None:
        enemy = view.unit(self.enemy)
        able = form.once(self._reactions, view)
        options: list[Option[Unit | None]] = [unit_option(view, view.unit(key)) for key in able]
        willing = (
            key
            for key, choices in able.items()
            if not view.unit(key).hidden
            and view.stance(view.unit(key), "reaction") in (c.key for c in choices)
        )
        question = Question("unit", "Unit", "Which unit reacts?", next(willing, PASS))
        if (unit := form.one(question, [*options, Option(PASS, "No one", None)])) is None:
            form.say("No one reacts.")
            return None
        first, form.focus = view.stance(unit, "reaction"), unit.id
        answer = form.one(_WHAT, sorted(able[unit.id], key=lambda option: option.key != first))
        if answer.path:
            say_move(form, view, unit, "moves", answer.path)
        else:
            form.say(f"{unit.label} fires at {enemy.label}.")
        return answer

    def habits(self, view: Battle, order: Answer | None) -> Habits:
        return [(None, "reaction", order.action if order else "hold")]

    def apply(self, play: Play[Battle], orders: Mapping[int, Answer | None]) -> None:
        if answer := orders[self.side]:
            fire = Fire(unit=answer.unit, target=self.enemy, occasion="opportunity")
            play.then(Move(unit=answer.unit, path=answer.path) if answer.path else fire)

    def _reactions(self, view: Battle) -> dict[str, list[Option[Answer]]]:
        """Return what each unit could do, with the best shot first."""
        enemy = view.unit(self.enemy)
        own = (u for u in view.force(self.side) if u.fit and not points.INERT(Case(view, u)))
        aims = [Aim(view, unit, "opportunity") for unit in own if sight.sees(view, unit, enemy)]
        aims.sort(key=lambda aim: -shooting.promise(aim.volley(enemy)))
        return {aim.unit.id: found for aim in aims if (found := list(_choices(aim, enemy)))}


def _choices(aim: Aim, enemy: Unit) -> Iterator[Option[Answer]]:
    view, unit = aim.battle, aim.unit
    if shots := [shot for shot in aim.volley(enemy) if not shooting.endangered(shot)]:
        yield Option("fire", "Fire at it", Answer(unit.id, "fire"), prospect(shots))
    if not (unit.hidden or movement.stuck(view, unit)):
        stride = Stride(view, unit)
        ways = (
            ("cover", "Move to cover", next((way for _, way in movement.covers(stride)), None)),
            ("away", "Move away", movement.away(stride, enemy.at)),
            ("toward", "Move toward it", stride.toward(enemy.at)),
        )
        yield from (
            Option(key, label, Answer(unit.id, key, way)) for key, label, way in ways if way
        )


TOPICS: Topics = {
    "inspiration": topic(
        "Inspiration cards",
        ("rally", "Remove Under Fire", "Or else bank a pass for morale"),
        ("morale", "Bank a pass for morale"),
        ("aid", "Treat the wounded"),
    ).only(lambda view, side: view.options.expanded_cards),
    "reaction": topic(
        "Reaction cards",
        ("fire", "Fire"),
        ("cover", "Move to cover"),
        ("away", "Move away"),
        ("toward", "Move toward the enemy"),
        ("hold", "Do not react"),
    ).only(lambda view, side: view.options.expanded_cards),
}
