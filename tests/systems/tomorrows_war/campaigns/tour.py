"""Campaigns, played through the menus with scripted dice.

Each platoon is D8/D10. Unless a test says otherwise its first four teams fight, on a real table,
with 7 Momentum Points and no one from headquarters. They achieve Over Run, and hurt no one.
"""

from collections.abc import Sequence
from typing import Any

import pytest

from campaign import registry
from campaign.dice.stream import SeededChance
from campaign.referee.event import Event
from campaign.referee.menu import ASK, Page
from campaign.referee.referee import Referee
from campaign.referee.terms import Terms
from campaign.refusal import Refused
from campaign.text import plain
from tests.scripted import Scripted, scripted
from tests.systems.tomorrows_war.skirmish import BLUE, RED, Skirmish

#: Blue's teams, and those in them. Red's ids have a b for the a.
COMMAND, ALPHA, BRAVO, CHARLIE, DELTA, ECHO, FOXTROT = "a1", "a5", "a11", "a16", "a22", "a27", "a33"
LIEUTENANT, SERGEANT, MEDIC = "a2", "a3", "a4"
IN_ALPHA = ("a6", "a7", "a8", "a9", "a10")
IN_BRAVO = CORPORAL, GUNNER, GRENADIER, RIFLEMAN = ("a12", "a13", "a14", "a15")
IN_CHARLIE = ("a17", "a18", "a19", "a20", "a21")
IN_DELTA = ("a23", "a24", "a25", "a26")
FIGHTERS = (*IN_ALPHA, *IN_BRAVO, *IN_CHARLIE, *IN_DELTA)
FIRST_FOUR = "a5+a11+a16+a22"
WITHOUT_BRAVO = "a5+a16+a22+a27"


def briefed(mission: int | None = 3, momentum: int = 7, command: int = 1) -> str:
    """Script the rolls that open a platoon's turn. A pack's scenario has no mission."""
    return f"D6: {mission or ''} {momentum // 2} {momentum - momentum // 2} {command}"


def total(of: int, die: int = 8) -> str:
    """Script two dice that add up to something."""
    return f"D{die}: {of // 2} {of - of // 2}"


def losses(fates: dict[str, str], side: int = BLUE) -> dict[str, str]:
    """Return the answers that record some casualties."""
    answers = {f"fate-{soldier}-{side}": fate for soldier, fate in fates.items()}
    return {f"casualties-{side}": "+".join(fates), **answers}


class _Launching(SeededChance):
    """Seeded dice for the table and the dice-offs, and scripted ones for the insurgency."""

    def __init__(self, secret: Scripted) -> None:
        super().__init__(b"table")
        self._secret = secret

    def stream(self, name: str) -> Any:
        return super().stream(name) if name == "all" else self._secret.stream(name)

    def token(self, name: str) -> str:
        return self._secret.token(name)


class Tour:
    """A campaign under way. It is saved, loaded and checked for soundness after every answer."""

    def __init__(self, kind: str = "regular", **terms: Any) -> None:
        self.referee = registry.new_campaign(Terms(kind=kind, **terms))
        self.events: list[Event] = list(self.referee.start(Scripted()))

    # A turn, a stage at a time. `events` then holds what came of the last one.

    def begin(self, *briefs: str, where: str = "table", **draft: str) -> None:
        usual = briefed(None if self.state.pack and not self.state.complete else 3)
        dice = [*briefs, usual, usual][: len(self.state.platoons)]
        self.answer("begin-turn", *dice, where=where, **draft)

    def send(self, *dice: str, red: dict[str, str] | None = None, **blue: str) -> None:
        """Give both sides' orders. The dice are those of the insurgency's improvements."""
        drafts = (
            {"teams": FIRST_FOUR, **blue},
            {"teams": FIRST_FOUR.replace("a", "b"), **(red or {})},
        )
        self.events = []
        with scripted(*dice) as secret:
            for side in self.referee.waiting_on:
                self._answer("issue-orders", side, drafts[side], _Launching(secret))

    def play(self, *briefs: str, **orders: Any) -> None:
        """Go as far as the form on which a battle is recorded."""
        self.begin(*briefs)
        self.send(**orders)
        self.answer("await-table")

    def enter(self, record: dict[str, str] | None = None) -> None:
        quiet = {f"hurt-{side}": "none" for side in self.state.platoons}
        self.answer("record", **quiet | (record or {}))

    def fight(
        self, record: dict[str, str] | None = None, *dice: str, brief: Sequence[str] = (), **orders
    ) -> None:
        """Play a whole turn on a real table. The dice are those of the after-action sequence."""
        self.play(*brief, **orders)
        self.enter(record)
        self.answer("confirm-result", *dice)

    def correct(self, record: dict[str, str], *dice: str) -> None:
        self.edit(what="result")
        self.answer("record", **record)
        self.answer("confirm-result", *dice)

    def battle(self, *dice: str, brief: Sequence[str] = (), **orders: Any) -> "Engagement":
        """Begin a turn on the board, and return its battle at the first question."""
        self.begin(*brief, where="board")
        self.send(*dice, **orders)
        return Engagement(registry.next_battle(self.referee))

    def report(self, battle: Skirmish, *dice: str) -> None:
        with scripted(*dice) as chance:
            self.events = list(self.referee.report(battle.referee, chance))
        self._reload()

    def answer(self, question: str, /, *script: str, by: int | None = None, **draft: str) -> None:
        self.events = []
        with scripted(*script) as chance:
            self._answer(question, self.referee.waiting_on[0] if by is None else by, draft, chance)

    def edit(self, *script: str, by: int = BLUE, **draft: str) -> None:
        with scripted(*script) as chance:
            self.events = list(self.referee.instruct("edit", by, draft, chance))
        self._reload()

    def teach(self, team: str, *marks: str, field: str = "developments") -> None:
        for mark in marks:
            self.edit(team=team, **{f"add-{field}": mark})

    def improve(self, *marks: str) -> None:
        for mark in marks:
            self.edit(by=RED, what="force", **{"add-improvements": mark})

    def refused_edit(self, by: int = BLUE, **draft: str) -> str:
        """Return why an edit is refused, having checked that it changes nothing."""
        before = self.referee.dump()
        with pytest.raises(Refused) as refused:
            self.referee.instruct("edit", by, draft, Scripted())
        assert self.referee.dump() == before
        return str(refused.value)

    # Looking at the campaign.

    @property
    def state(self):
        return self.referee.game.state

    @property
    def blue(self):
        return self.state.forces[BLUE]

    @property
    def red(self):
        return self.state.forces[RED]

    @property
    def last(self):
        return self.state.history[-1]

    @property
    def asking(self) -> str | None:
        return None if self.referee.game.outcome else self.referee.game.stack[-1].kind

    def prompt(self, side: int = BLUE) -> str:
        return plain(self.referee.view(side).decision.prompt)

    def page(self, side: int = BLUE, **draft: str) -> Page[Any]:
        return self.referee.view(side).decision.page(draft)

    def choices(self, key: str, **draft: str) -> list[str]:
        """Return what Blue's menu offers for a field, after some answers."""
        return [option.key for option in self.page(**draft, **{key: ASK}).field.options]

    def statuses(self, *soldiers: str) -> list[str]:
        return [self.blue.soldier(soldier).status for soldier in soldiers]

    def name(self, soldier: str) -> str:
        return self.blue.soldier(soldier).name

    def told(self, side: int | None = None) -> str:
        return plain("\n".join(event.text for event in self.events if event.known_to(side)))

    def sheet(self, reader: int | None = None, **draft: str):
        return self.referee.view(reader).sheet(draft)

    def log(self, reader: int | None = None, **draft: str) -> str:
        return plain("\n".join(self.sheet(reader, **draft).lines()))

    def _answer(self, question: str, side: int, draft: dict[str, str], chance: Any) -> None:
        assert self.asking == question
        self.events += self.referee.answer(self.referee.view(side).decision.id, draft, chance)
        self._reload()

    def _reload(self) -> None:
        self.referee = registry.load_game(self.referee.dump())
        assert not self.referee.system.faults(self.state)


class Engagement(Skirmish):
    """A campaign's battle. What a test does not script takes its defaults, with seeded dice."""

    def __init__(self, referee: Referee, *dice: str) -> None:
        self.referee, self.chance = referee, SeededChance(b"battle")
        with scripted(*dice) as script:
            self.events = list(referee.start(script if dice else self.chance))

    def take(self, **draft: str) -> None:
        """Answer the open question."""
        asked = self.decision
        whole = asked.page(draft, choose=lambda field: field.default).draft
        self.events += self.referee.answer(asked.id, whole, self.chance)

    def until(self, question: str) -> "Engagement":
        while self.asking != question:
            self.take()
        return self

    def until_turn(self, turn: int) -> "Engagement":
        while self.battle.turn < turn or self.asking != "activate":
            self.take()
        return self

    def named(self, name: str):
        return next(unit for unit in self.battle.units if unit.name == name)

    def card(self, name: str) -> str:
        """Return what a unit's own side is shown of it."""
        unit = self.named(name)
        return plain("\n".join(self.view(unit.side).card(unit.id).details))

    def concede(self, side: int) -> None:
        self.events = list(self.referee.concede(side, self.chance))
