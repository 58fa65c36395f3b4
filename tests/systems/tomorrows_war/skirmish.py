"""Small battles, played through the menus with scripted dice.

Unless a test says otherwise, Blue (units 1, 2, ...) holds the south edge and the initiative, and
Red (11, 12, ...) the north. A team is four unarmoured riflemen of Tech Level 1, with Troop Quality
D8 and Morale D10. The table is 48" square and all light scrub, where no one is Exposed and nothing
gives cover. So beyond 8" a team fires 4D8, and defends with 4D8, or 5D8 while it keeps still.
"""

import re
from collections.abc import Sequence
from typing import Any

import pytest

from campaign import registry
from campaign.dice.pool import Pool
from campaign.referee.event import Event
from campaign.referee.menu import ASK, Page
from campaign.referee.view import Asked, View
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.scenario import Scenario
from tests.scripted import Scripted, scripted

Spec = dict[str, Any]

BLUE, RED = 0, 1
_NAMES = (("Alpha", "Bravo", "Charlie", "Delta", "Echo", "Fox"), ("Kite", "Lynx", "Mole", "Newt"))


def team(x: float, y: float, *special: Spec, size: int = 4, **ratings: Any) -> Spec:
    """Return a unit of some special figures, made up to size with riflemen."""
    figures = [*special, *[{}] * (size - len(special))]
    named = [{"name": f"Man {number}"} | figure for number, figure in enumerate(figures, 1)]
    return {"at": (x, y), "figures": named, **ratings}


def gunner(weapon: str) -> Spec:
    return {"weapon": weapon}


MEDIC = {"role": "medic"}
CIVILIAN = {"role": "civilian"}


def area(kind: str, west: float, north: float, east: float, south: float, **more: Any) -> Spec:
    outline = [(west, north), (east, north), (east, south), (west, south)]
    return {"name": kind.title(), "kind": kind, "outline": outline, **more}


def line(kind: str, west: float, east: float, y: float, **more: Any) -> Spec:
    return {"name": kind.title(), "kind": kind, "line": [(west, y), (east, y)], **more}


def _handfuls(pool: str) -> list[tuple[int, int]]:
    return [(int(count), int(sides)) for count, sides in re.findall(r"(\d+)D(\d+)", pool)]


def roll(pool: str, successes: int = 0) -> str:
    """Script a pool such as "4D8+1D10": so many dice show their best face, and the rest a 1."""
    dice = [sides for count, sides in _handfuls(pool) for _ in range(count)]
    return "; ".join(f"D{s}: {s if i < successes else 1}" for i, s in enumerate(dice))


def volley(firepower: str, defense: str, hits: int = 0) -> str:
    """Script an attack with so many successes, against a defence with none."""
    return f"{roll(firepower, hits)}; {roll(defense)}"


def stands(morale: str) -> str:
    return roll(morale, successes=99)


def fails(morale: str) -> str:
    return roll(morale)


#: Which of a team of four is hit.
FIRST_MAN, LAST_MAN = "D8: 1", "D8: 8"
#: A Troop Quality Check.
PASSES, FAILS = "D8: 4", "D8: 3"
#: A Reaction Test, from the side of the unit that reacts or interrupts. It rolls second.
WINS, LOSES = "D8: 2 7", "D8: 7 2"


def itemised(pool: Pool) -> list[tuple[int, str]]:
    return [(reason.dice, reason.why) for reason in pool.reasons]


class Skirmish:
    """A battle under way. It is saved, loaded and checked for soundness after every answer.

    A `reserve` is one more Red figure, out of everyone's sight. It keeps the battle from running
    on into the next turn, or ending, as soon as the units under test are spent.
    """

    def __init__(
        self,
        blue: Sequence[Spec],
        red: Sequence[Spec],
        *features: Spec,
        scrub: bool = True,
        reserve: bool = False,
        blue_side: Spec | None = None,
        red_side: Spec | None = None,
        dice: Sequence[str] = (),
        pace: str = "live",
        **rules: Any,
    ) -> None:
        ground = [area("light-woods", 0, 0, 48, 48, name="Scrub")] if scrub else []
        if reserve:
            ground.append(area("dense-woods", 44, 0, 48, 4, name="Rear"))
            red = [*red, team(47, 1, size=1, name="Reserve")]
        sides = [
            {"name": name, "edge": edge, "tech": 1, "morale": 10, **(more or {})}
            | {"units": [{"name": names[i]} | unit for i, unit in enumerate(units)]}
            for name, edge, units, more, names in (
                ("Blue", "south", blue, blue_side, _NAMES[BLUE]),
                ("Red", "north", red, red_side, _NAMES[RED]),
            )
        ]
        scenario = {"system": "tomorrows-war", "title": "Skirmish", "turns": 5, "sides": sides}
        scenario |= {"table": {"width": 48, "depth": 48, "features": [*ground, *features]}}
        scenario |= {"initiative": "Blue", "keeps_initiative": True, **rules}
        self.referee = registry.new_game(Scenario.model_validate(scenario), pace)
        with scripted(*dice) as self.dice:
            self.events: list[Event] = list(self.referee.start(self.dice))

    # Giving orders. `events` then holds what came of the last one.

    def order(self, unit: str, action: str, *dice: str, **draft: str) -> None:
        self.answer("activate", *dice, unit=unit, action=action, **draft)

    def react(self, units: str, *dice: str, **draft: str) -> None:
        self.answer("react", *dice, unit=units, **draft)

    def interrupt(self, units: str, *dice: str, **draft: str) -> None:
        self.answer("interrupt", *dice, unit=units, **draft)

    def fire(self, unit: str, target: str, *dice: str, **draft: str) -> None:
        """Fire from where a unit stands, with no reaction."""
        self.unopposed(unit, "fire", *dice, target=target, **draft)

    def unopposed(self, unit: str, action: str, *dice: str, **draft: str) -> None:
        """Activate a unit, and decline any chance to react to it."""
        self.events = []
        with scripted(*dice) as self.dice:
            self._answer("activate", {"unit": unit, "action": action, **draft})
            if self.asking == "react":
                self._answer("react", {"unit": "none"})

    def answer(self, question: str, *dice: str, **draft: str) -> None:
        self.events = []
        with scripted(*dice) as self.dice:
            self._answer(question, draft)

    def plan(self, unit: str, action: str, **draft: str) -> None:
        self.answer("planning", unit=unit, action=action, **draft)

    def seal(self, *dice: str, **draft: str) -> None:
        self.answer("planning", *dice, unit="pass", **draft)

    def instruct(self, menu: str, side: int | None, /, *dice: str, **draft: str) -> None:
        with scripted(*dice) as self.dice:
            self.events = list(self.referee.instruct(menu, side, draft, self.dice))
        self.referee = registry.load_game(self.referee.dump())
        assert not self.referee.system.faults(self.battle)

    def default(self, question: str, *dice: str) -> None:
        """Answer as for an absent player."""
        self.answer(question, *dice, **self.decision.default)

    def end_phase(self) -> None:
        """Pass, unless the side with the initiative has already run out of units."""
        if self.battle.phase == "action":
            self.answer("activate", unit="pass")

    def next_turn(self, *dice: str) -> None:
        """Pass until the next turn's first question, or the end of the battle."""
        self.events, turn = [], self.battle.turn
        with scripted(*dice) as self.dice:
            while self.battle.turn == turn and not self.outcome:
                self._answer("activate", {"unit": "pass"})

    def refusal(self, **draft: str) -> str:
        """Return why an answer is refused, having checked that it changes nothing."""
        before = self.referee.dump()
        with pytest.raises(Refused) as refused:
            self.referee.answer(self.decision.id, draft, Scripted())
        assert self.referee.dump() == before
        return str(refused.value)

    # Looking at the game.

    @property
    def battle(self):
        return self.referee.game.state

    @property
    def outcome(self):
        return self.referee.game.outcome

    @property
    def asking(self) -> str | None:
        return None if self.outcome else self.referee.game.stack[-1].kind

    @property
    def decision(self) -> Asked:
        return self.view(self.referee.waiting_on[0]).decision

    def view(self, side: int | None) -> View:
        return self.referee.view(side)

    def page(self, **draft: str) -> Page[Any]:
        return self.decision.page(draft)

    def choices(self, key: str, **draft: str) -> list[str]:
        """Return what the menu offers for a field, after some answers."""
        field = self.page(**draft, **{key: ASK}).field
        assert field is not None
        assert field.key.endswith(key)
        return [option.key for option in field.options]

    def unit(self, unit_id: str) -> Unit:
        return self.battle.unit(unit_id)

    def at(self, unit_id: str) -> Any:
        """Return where a unit is, to within a twentieth of an inch."""
        return pytest.approx(self.unit(unit_id).at, abs=0.05)

    def known_to(self, side: int | None) -> list[str]:
        return [card.key for card in self.view(side).cards]

    def heard_by(self, side: int | None) -> str:
        return "\n".join(event.text for event in self.events if event.known_to(side))

    def facts(self, kind: str, name: str) -> list[Any]:
        return [event.facts[name] for event in self.events if event.kind == kind]

    @property
    def shots(self) -> list[str]:
        """Who fired at whom, in order: "1>11"."""
        return [f"{e.facts['unit']}>{e.facts['target']}" for e in self.events if e.kind == "shot"]

    @property
    def fates(self) -> list[str]:
        return [gone.fate for gone in self.battle.gone]

    @property
    def scores(self) -> tuple[int, ...]:
        return tuple(side.score for side in self.battle.sides)

    def _answer(self, question: str, draft: dict[str, str]) -> None:
        assert self.asking == question
        self.events += self.referee.answer(self.decision.id, draft, self.dice)
        self.referee = registry.load_game(self.referee.dump())
        assert not self.referee.system.faults(self.battle)
        assert self.outcome or self.decision.prompt
