"""Small battles, played through the menus with scripted dice.

Unless a test says otherwise, Blue (units 1, 2, ...) holds the south edge and the initiative, and
Red (11, 12, ...) the north. A team is four unarmoured riflemen of Tech Level 1, with Troop Quality
D8 and Morale D10. The table is 48" square and all light scrub, where no one is Exposed and nothing
gives cover. So beyond 8" a team fires 4D8, and defends with 4D8, or 5D8 while it keeps still.
"""

import re
from collections.abc import Sequence
from typing import Any

from campaign import registry
from campaign.dice.pool import Pool
from campaign.systems.tomorrows_war.scenario import Scenario
from tests.scripted import scripted
from tests.trial import BLUE, RED, Spec, Trial, area, line, two_sides

__all__ = ["BLUE", "RED", "area", "line"]


def team(x: float, y: float, *special: Spec, size: int = 4, **ratings: Any) -> Spec:
    """Return a unit of some special figures, made up to size with riflemen."""
    figures = [*special, *[{}] * (size - len(special))]
    named = [{"name": f"Man {number}"} | figure for number, figure in enumerate(figures, 1)]
    return {"at": (x, y), "figures": named, **ratings}


def gunner(weapon: str) -> Spec:
    return {"weapon": weapon}


MEDIC = {"role": "medic"}
CIVILIAN = {"role": "civilian"}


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


class Skirmish(Trial):
    """A battle of Tomorrow's War.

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
        usual = {"tech": 1, "morale": 10}
        sides = two_sides(blue, red, usual | (blue_side or {}), usual | (red_side or {}))
        scenario = {"system": "tomorrows-war", "title": "Skirmish", "turns": 5, "sides": sides}
        scenario |= {"table": {"width": 48, "depth": 48, "features": [*ground, *features]}}
        scenario |= {"initiative": "Blue", "keeps_initiative": True, **rules}
        super().__init__(registry.find_system(), Scenario.model_validate(scenario), dice, pace)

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

    def plan(self, unit: str, action: str, **draft: str) -> None:
        self.answer("planning", unit=unit, action=action, **draft)

    def seal(self, *dice: str, **draft: str) -> None:
        self.answer("planning", *dice, unit="pass", **draft)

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

    @property
    def fates(self) -> list[str]:
        return [gone.fate for gone in self.battle.gone]
