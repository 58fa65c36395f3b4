"""What perks do between deployment and the first turn."""

from collections.abc import Mapping, Sequence
from typing import Literal

from campaign.referee.menu import NONE, Form, Option, Question
from campaign.systems.tomorrows_war import marks, views, wording
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.fog import deck
from campaign.systems.tomorrows_war.fog.deck import CARDS
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.pickers.places import Planner
from campaign.systems.tomorrows_war.procedures import abilities, moving
from campaign.systems.tomorrows_war.rules.checks import LOWEST_DIE, check
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.steps.asking import Ask
from campaign.table.paths import Path
from campaign.text import listed, strong

_CREEP = 3.0
_PEEK = 2


class Prelude(Step):
    """Local helpers may desert, and cards are drawn for Plan B."""

    kind: Literal["prelude"] = "prelude"

    def run(self, play: Play) -> None:
        battle = play.state
        for side in (0, 1):
            if abilities.spend_for_the_force(battle, 1 - side, "light-of-the-revolution"):
                _test_the_locals(play, side)
            _draw_plans(play, side)
        seers = [side for side in (0, 1) if battle.deck and _with(battle, side, "master-of-chaos")]
        play.then(*(Peek(side=side) for side in seers), Creep())


class Peek(Step):
    """A Master of Chaos takes the top two cards."""

    kind: Literal["peek"] = "peek"
    side: int

    def run(self, play: Play) -> None:
        battle = play.state
        if battle.deck:
            cards = [deck.draw(battle, battle.deck, play.dice(self.side)) for _ in range(_PEEK)]
            battle.sides[self.side].peek = cards
            play.then(StackDeck(side=self.side))


class StackDeck(Ask[Sequence[int]]):
    """He puts each back, on the top or at the bottom."""

    kind: Literal["stack-deck"] = "stack-deck"
    side: int
    shortcuts = {"pass": {}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [self.side]

    def waits(self, public: Battle, side: int) -> bool:
        return True

    def prompt(self, view: Battle, side: int) -> str:
        cards = (deck.in_words(CARDS[card]) for card in view.sides[side].peek)
        return "\n".join(["Master of Chaos: these are the next two Fog of War cards.", *cards])

    def menu(self, form: Form, view: Battle, side: int) -> Sequence[int]:
        cards = [CARDS[card] for card in view.sides[side].peek]
        options = [Option(str(n + 1), card.title, n) for n, card in enumerate(cards)]
        bad = "+".join(str(n + 1) for n, card in enumerate(cards) if card.bad) or NONE
        question = Question("target", "To the bottom", "Which go to the bottom?", bad, preset=True)
        buried = form.several(question, options)
        form.say(f"To the bottom: {listed(cards[n].title for n in buried) or 'neither'}.")
        return buried

    def apply(self, play: Play, orders: Mapping[int, Sequence[int]]) -> None:
        battle, force = play.state, play.state.sides[self.side]
        for index, card in enumerate(force.peek):
            if battle.deck:
                (battle.deck.bottom if index in orders[self.side] else battle.deck.top).append(card)
        force.peek = []
        play.tell(
            "ability", f"{strong('Master of Chaos')}: {force.name} has seen the next two cards."
        )


class Creep(Ask[Mapping[str, Path]]):
    """Bushmasters make their free move."""

    kind: Literal["creep"] = "creep"
    shortcuts = {"pass": {}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [side for side in (0, 1) if _creepers(public, side)]

    def prompt(self, view: Battle, side: int) -> str:
        return f'Your Bushmasters may move {_CREEP:g}" before the battle begins.'

    def menu(self, form: Form, view: Battle, side: int) -> Mapping[str, Path]:
        units = _creepers(view, side)
        options = [Option(unit.id, unit.label, unit, "", unit.names) for unit in units]
        moves = {}
        for unit in form.several(Question("unit", "Who moves", "Who moves?", NONE, True), options):
            with form.group(unit.id, unit.label):
                planner = Planner(Reach(view, unit, _CREEP))
                place = planner.ask(form, Question("to", "Place", "Where to?"), ask_route=False)
            moves[unit.id] = place.path
            form.say(
                f"{unit.label} {wording.moves(view, unit, place.path)}.",
                *wording.plan(unit, place.path),
            )
        if not moves:
            form.say("They stay where they are.")
        return moves

    def apply(self, play: Play, orders: Mapping[int, Mapping[str, Path]]) -> None:
        for unit_id, path in (move for moves in orders.values() for move in moves.items()):
            unit = play.state.unit(unit_id)
            went = moving.travel(play, unit, path)
            text = f"{strong('Bushmasters')}: {unit.label} {wording.moves(play.state, unit, went)}."
            play.tell("move", text, arrows=wording.trail(unit, went), unit=unit.id)


def _with(battle: Battle, side: int, mark: str) -> list[Unit]:
    """Return a side's units that have a perk, even those that are yet to arrive."""
    return [u for u in battle.units if u.side == side and u.fighters and marks.has(u, mark)]


def _draw_plans(play: Play, side: int) -> None:
    battle = play.state
    if battle.deck is None:
        return
    for _ in _with(battle, side, "plan-b"):
        card = deck.draw(battle, battle.deck, play.dice(side))
        battle.sides[side].plan_b.append(card)
        play.tell("card", f"Your Plan B is {deck.in_words(CARDS[card])}", to=side)


def _creepers(view: Battle, side: int) -> list[Unit]:
    units = (unit for unit in _with(view, side, "bushmasters") if unit.position and not unit.hidden)
    return [unit for unit in units if Reach(view, unit, _CREEP).can_move]


def _test_the_locals(play: Play, side: int) -> None:
    for unit in (unit for unit in play.state.units if unit.side == side):
        if "interpreter" in unit.traits and _deserts(play, unit, "interpreter"):
            unit.traits = tuple(trait for trait in unit.traits if trait != "interpreter")
        if marks.has(unit, "indigenous-scout") and _deserts(play, unit, "scout"):
            marks.remove(unit, "indigenous-scout")


def _deserts(play: Play, unit: Unit, job: str) -> bool:
    to = views.audience(play.state, unit)
    roll = check(LOWEST_DIE, play.dice(to))
    result = "stays" if roll.passed else strong("deserts")
    text = f"{strong('Light of the Revolution')}: the {job} of {unit.label} {result}"
    play.tell("ability", f"{text}, {roll}.", to=to)
    return not roll.passed
