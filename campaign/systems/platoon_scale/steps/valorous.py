"""Valorous Actions, which put a hero's unit first in a phase."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal

from pydantic import JsonValue

from campaign.kit.asking import Moment
from campaign.referee.menu import NONE, Draft, Form, Option, Question
from campaign.referee.step import Pace
from campaign.systems.platoon_scale.battle import COMBAT, MOVEMENT, SHOOTING, Battle, Play
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.menus import firing
from campaign.systems.platoon_scale.rules import combat, morale, movement, points
from campaign.systems.platoon_scale.steps.asking import Step
from campaign.text import listed, strong

_NEAR = 8
_ACTIONS = {
    MOVEMENT: ("Valorous Move", "moves now, before the enemy can"),
    SHOOTING: ("Valorous Shoot", "shoots now, before the enemy can"),
    COMBAT: (
        "Valorous Combat",
        "fights first, on its hero's skill, and moves on if it slays them all",
    ),
}


def able(view: Battle, side: int) -> list[Unit]:
    """Return a side's units that could take this phase's Valorous Action."""
    heroic = [unit for unit in view.force(side) if unit.valor and not unit.broken]
    if view.phase == MOVEMENT:
        return [unit for unit in heroic if movement.allowance(unit)[1] and not view.foes(unit)]
    if view.phase == SHOOTING:
        return [unit for unit in heroic if firing.has_a_use(view, unit)]
    fighting = {unit.id for pair in combat.pending(view) for unit in pair}
    return [unit for unit in heroic if unit.id in fighting]


def declared(battle: Battle, side: int) -> bool:
    """Return whether a side has called a Valorous Action in this phase."""
    return any(unit.go.valorous == battle.phase for unit in battle.force(side))


class Valorous(Moment[Battle, list[str]]):
    """As a phase opens, a side names the units that spend a point of Valor to go first."""

    kind: Literal["valorous"] = "valorous"
    subject = "Valorous Actions"

    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}, "pass": {"unit": NONE}}

    def asks(self, public: Battle, own: Battle, side: int, pace: Pace) -> bool:
        """Unless it is `live` or asked for, a Valorous Move is offered only near the enemy."""
        gaps = (u.gap_to(enemy) for u in able(public, side) for enemy in public.enemies(u))
        matters = public.phase != MOVEMENT or min(gaps, default=0) <= _NEAR
        wanted = matters or pace == "live" or self.kind in own.sides[side].insists
        return wanted and super().asks(public, own, side, pace)

    def prompt(self, view: Battle, side: int) -> str:
        name, effect = _ACTIONS[view.phase]
        rival = " The enemy has called one, so you would roll off." * declared(view, 1 - side)
        return f"{strong(name)}: for 1 Valor, a hero's unit {effect}.{rival}"

    def menu(self, form: Form, view: Battle, side: int) -> list[str]:
        units, name = able(view, side), _ACTIONS[view.phase][0]
        options = [Option(u.id, u.label, u, f"It has {u.valor} Valor", u.names) for u in units]
        usual = "+".join(u.id for u in units if view.stance(u, f"valorous-{view.phase}") == "yes")
        chosen = form.several(Question("unit", name, "Which units?", usual or NONE, True), options)
        who = listed(unit.label for unit in chosen)
        form.say(f"{name}, for 1 Valor each: {who}." if who else f"No hero calls a {name}.")
        return [unit.id for unit in chosen]

    def habits(self, view: Battle, order: list[str]) -> Iterable[tuple[str, str, JsonValue]]:
        topic = f"valorous-{view.phase}"
        return [(u.id, topic, "yes" if u.id in order else "no") for u in able(view, self.side)]

    def apply(self, play: Play, orders: Mapping[int, list[str]]) -> None:
        battle = play.state
        for unit in map(battle.unit, orders[self.side]):
            points.spend(unit, "valor", 1)
            unit.go.valorous = battle.phase
            play.tell("valorous", f"{unit.label} calls a {strong(_ACTIONS[battle.phase][0])}.")
        # The side with the initiative moves and shoots first anyway, unless it is challenged.
        if self.side != battle.first and (orders[self.side] or battle.phase == COMBAT):
            play.then(Valorous(side=battle.first), RollOff())


class RollOff(Step):
    """If both sides have called a Valorous Action, they roll off."""

    kind: Literal["roll-off"] = "roll-off"

    def run(self, play: Play) -> None:
        battle = play.state
        if declared(battle, 0) and declared(battle, 1):
            names = [side.name for side in battle.sides]
            battle.valorous_first, rolls = morale.roll_off(play.dice(), names, (0, 0))
            play.tell(
                "roll-off",
                f"{rolls}: the heroes of {strong(names[battle.valorous_first])} go first.",
            )
