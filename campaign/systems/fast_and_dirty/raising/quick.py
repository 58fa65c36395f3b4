"""Choosing a force as a game starts: a stock one, or one that is rolled up and then customized."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from typing import Any, ClassVar, Literal

from campaign.dice.stream import Dice
from campaign.model import Frozen
from campaign.referee.menu import Draft, Form, Option, Question, by_default, walk
from campaign.referee.step import Ask, Play
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.house import House
from campaign.systems.fast_and_dirty.raising import allotting, basic, priority
from campaign.systems.fast_and_dirty.raising.parade import parade
from campaign.systems.fast_and_dirty.raising.picking import key
from campaign.systems.fast_and_dirty.raising.platoon import Platoon
from campaign.systems.fast_and_dirty.raising.priority import CATEGORIES, POINTS, TOP
from campaign.systems.fast_and_dirty.scenario import Scenario
from campaign.text import counted, listed, strong

_BASIC, _PRIORITY = "basic-force", "priority-force"
_LEVELS = ("Low", "Medium", "High", "Top")


class Levy(Frozen):
    """The id of a stock force, or the tables that one is rolled on and the dice so far."""

    force: str
    extras: tuple[str, ...] = ()
    priorities: dict[str, int] = {}
    faces: tuple[int, ...] = ()

    @property
    def stock(self) -> bool:
        return self.force not in (_BASIC, _PRIORITY)

    def rolled(self, house: House, dice: Dice) -> Platoon:
        if self.force == _BASIC:
            return basic.rolled(dice, house, self.extras)
        return priority.rolled(dice, self.priorities, self.extras)

    def customized(self, form: Form, house: House, dice: Dice | None = None) -> Platoon:
        """Ask for its player's choices, and make them. No question depends on any further dice."""
        platoon = self.rolled(house, _Replay(self.faces, dice))
        if self.force == _BASIC:
            basic.customize(form, platoon)
        else:
            allotting.customize(form, platoon, self.priorities, house.exceptional_traits)
        return platoon


class _Replay:
    """Some dice that have been rolled already. Any more come from other dice, or are all 1s."""

    def __init__(self, faces: Iterable[int], then: Dice | None) -> None:
        self._faces, self._then = iter(faces), then

    def roll(self, sides: int) -> int:
        return next(self._faces, 0) or (self._then.roll(sides) if self._then else 1)


class ChooseForces(Ask[Battle, Levy]):
    """Each side picks its force, without seeing the other's."""

    kind: Literal["choose-forces"] = "choose-forces"

    shortcuts: ClassVar[Mapping[str, Draft]] = {}

    def sides(self, public: Battle) -> Sequence[int]:
        return (0, 1)

    def waits(self, public: Battle, side: int) -> bool:
        return True

    def prompt(self, view: Battle, side: int) -> str:
        return "Choose your force, or have one rolled up."

    def menu(self, form: Form, view: Battle, side: int) -> Levy:
        options = [Option(name, f.title, name, f.summary) for name, f in Scenario.stock().items()]
        options += [
            Option(_BASIC, "Roll a basic force", _BASIC, "A platoon, then three choices of yours"),
            Option(_PRIORITY, "Roll by priorities", _PRIORITY, f"Share out {POINTS} points first"),
        ]
        chosen = form.one(Question("force", "Force", "Which force?"), options)
        if chosen in (_BASIC, _PRIORITY):
            return _ask_tables(form, chosen)
        units = (u for u in _mustered(view, [{"force": chosen}] * 2).units if u.side == side)
        form.summary += [f"{strong(unit.name)}: {next(unit.details())}" for unit in units]
        return Levy(force=chosen)

    def apply(self, play: Play[Battle], orders: Mapping[int, Levy]) -> None:
        first, second = (_roll(play, side, orders[side]) for side in (0, 1))
        play.then(Customize(levies=(first, second)))


class Customize(Ask[Battle, Draft]):
    """Each side that has rolled a platoon makes its choices, in private. Then both are shown."""

    kind: Literal["customize"] = "customize"

    shortcuts: ClassVar[Mapping[str, Draft]] = {}

    levies: tuple[Levy, Levy]

    def sides(self, public: Battle) -> Sequence[int]:
        return [side for side, levy in enumerate(self.levies) if not levy.stock]

    def waits(self, public: Battle, side: int) -> bool:
        return True

    def prompt(self, view: Battle, side: int) -> str:
        return "Your platoon is rolled. Now customize it, unseen by the enemy."

    def menu(self, form: Form, view: Battle, side: int) -> Draft:
        self.levies[side].customized(form, view.house)
        form.summary = form.summary or ["The platoon is fielded as it was rolled."]
        return {answer.field.key: answer.text for answer in form.answers}

    def apply(self, play: Play[Battle], orders: Mapping[int, Draft]) -> None:
        battle = play.state
        forces = [_field(play, n, levy, orders.get(n, {})) for n, levy in enumerate(self.levies)]
        whole = _mustered(battle, forces)
        battle.units, battle.psionics = whole.units, whole.psionics
        battle.batteries += whole.batteries
        battle.intel = tuple(sorted({*battle.intel, *whole.intel}))


def _roll(play: Play[Battle], side: int, levy: Levy) -> Levy:
    if levy.stock:
        return levy
    platoon = levy.rolled(play.state.house, play.dice())
    head = f"{strong('A platoon')} is rolled up for {play.state.sides[side].name}."
    _tell(play, head, platoon.working(), platoon)
    return levy.model_copy(update={"faces": tuple(face for _, face in platoon.rolls)})


def _field(play: Play[Battle], side: int, levy: Levy, answers: Draft) -> dict[str, Any]:
    """Tell what a side fields, and return it as the keys of a scenario's side."""
    name = play.state.sides[side].name
    if levy.stock:
        force = Scenario.stock()[levy.force]
        size = counted(len(force.units), "unit")
        play.tell("force", f"The force of {name} is {strong(force.title)}: {size}.")
        return {"force": levy.force}
    menu = partial(levy.customized, house=play.state.house, dice=play.dice())
    page = walk(menu, answers, choose=by_default)
    assert page.order is not None
    working = " ".join([*page.summary, page.order.working(len(levy.faces))])
    _tell(play, f"{strong(f'The platoon of {name}')} takes the field.", working, page.order)
    return page.order.keys


def _tell(play: Play[Battle], head: str, working: str, platoon: Platoon) -> None:
    play.tell("force", f"{head} {working}".strip(), brief=head)
    for heading, line in platoon.roster():
        play.tell("roster", f"{strong(heading)}: {line}.")


def _mustered(battle: Battle, forces: Sequence[Mapping[str, Any]]) -> Battle:
    whole = parade(Scenario, forces, battle.house, battle.armoury).muster()
    assert isinstance(whole, Battle)
    return whole


def _ask_tables(form: Form, force: str) -> Levy:
    given = _ask_priorities(form) if force == _PRIORITY else {}
    tables = priority.EXTRAS if given else basic.EXTRAS
    extras = form.several(
        Question("extras", "Options", "Any optional rules?", preset=True),
        [Option(key(extra), extra.capitalize(), extra) for extra in tables],
    )
    ranks = [f"{_LEVELS[level]} {category}" for category, level in given.items()]
    picks = f", with {listed([*ranks, *extras])}" * bool(ranks or extras)
    form.say(f"A platoon is rolled up{picks}. You then customize it.")
    return Levy(force=force, extras=tuple(extras), priorities=given)


def _ask_priorities(form: Form) -> dict[str, int]:
    given: dict[str, int] = {}
    for category in CATEGORIES:
        left, later = POINTS - sum(given.values()), len(CATEGORIES) - len(given) - 1
        levels = range(max(0, left - TOP * later), min(TOP, left) + 1)
        options = [Option(str(n), _LEVELS[n], n, counted(n, "point")) for n in levels]
        prompt = f"What priority has {category}? You have {counted(left, 'point')} left."
        even = str(min(levels, key=lambda level: abs(level - left / (later + 1))))
        given[category] = form.one(Question(category, category.capitalize(), prompt, even), options)
    return given
