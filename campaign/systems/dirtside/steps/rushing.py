"""The move of a unit that was told to charge, whether or not it will."""

from collections.abc import Mapping
from typing import Literal

from campaign.kit.asking import Habits, Moment
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Play, Step
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.menus import moves
from campaign.systems.dirtside.menus.sketch import Order, Sketch
from campaign.systems.dirtside.rules import assault, marching
from campaign.systems.dirtside.steps.moving import Move

_STAY, _CLOSE, _ELSEWHERE = "stay", "move", "elsewhere"


class Rush(Step[Battle]):
    """A unit charges at double its move, or having balked makes an ordinary one."""

    kind: Literal["rush"] = "rush"
    unit: str
    target: str
    charging: bool = True

    def run(self, play: Play[Battle]) -> None:
        battle, share = play.state, assault.CHARGE if self.charging else 1
        unit, enemy = battle.able(self.unit), battle.able(self.target)
        if not (unit and enemy and unit.on_foot):
            return
        drive = assault.charge(battle, unit, share)
        way = assault.way_in(drive, enemy) or drive.toward(enemy.at)
        if way and len(way) > 1:
            legs, verb = marching.march(drive, way), "charges" if self.charging else "moves"
            play.then(Move(unit=unit.id, legs=legs, moves=share, willing=self.charging, verb=verb))


class Balk(Moment[Battle, tuple[str, Order]]):
    """A unit that does not charge after all may still make an ordinary move."""

    kind: Literal["balk"] = "balk"
    subject = "moving instead of charging"
    unit: str
    target: str

    def prompt(self, view: Battle, side: int) -> str:
        return f"{view.unit(self.unit).label} is not charging. It may move, but not fire."

    def menu(self, form: Form, view: Battle, side: int) -> tuple[str, Order]:
        unit, enemy = view.able(self.unit), view.able(self.target)
        if unit is None:
            return _STAY, []
        sketch, form.focus = Sketch(view, unit), unit.id
        options = [Option(_STAY, "Stay put", _STAY)]
        if enemy:
            options.append(Option(_CLOSE, f"Move toward {enemy.label}", _CLOSE))
        if not moves.cannot_move(sketch, travelling=True):
            options.append(Option(_ELSEWHERE, "Move elsewhere", _ELSEWHERE))
        usual = view.stance(unit, "balk") if enemy else _STAY
        question = Question("instead", "Instead", "What does it do?", usual)
        chosen = form.one(question, options)
        if chosen == _ELSEWHERE:
            moves.ask_move(form, sketch, firing=False)
        elif enemy and chosen == _CLOSE:
            form.say(f"{unit.label} moves toward {enemy.label}.")
            sketch.steps.append(Rush(unit=unit.id, target=enemy.id, charging=False))
        else:
            form.say(f"{unit.label} stays put.")
        return chosen, sketch.steps

    def habits(self, view: Battle, order: tuple[str, Order]) -> Habits:
        return [] if order[0] == _ELSEWHERE else [(self.unit, "balk", order[0])]

    def apply(self, play: Play[Battle], orders: Mapping[int, tuple[str, Order]]) -> None:
        play.then(*orders[self.side][1])
