"""The turn: who starts, whose go it is, and its end."""

from collections.abc import Iterable, Mapping
from functools import partial
from typing import Literal

from pydantic import JsonValue

from campaign.kit import placing, planning, plans, turns
from campaign.kit.asking import Moment
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Play
from campaign.systems.dirtside.battle import ACTIVATIONS, OPENING, Battle
from campaign.systems.dirtside.forces import Unit
from campaign.systems.dirtside.rules import objectives, sequence, transport, withdrawal
from campaign.systems.dirtside.steps import activation, morale, scouting
from campaign.systems.dirtside.steps.activation import Activate, FollowThrough, Planning
from campaign.text import strong


class CarryOn(turns.CarryOn[Battle]):
    """The sides take turns to activate a unit, until both are done."""

    def run(self, play: Play[Battle]) -> None:
        placing.clear_the_fallen(play.state)
        morale.mourn(play)
        for unit in play.state.on_table:
            _put_right(play, unit)
        super().run(play)

    def begin_turn(self, play: Play[Battle]) -> None:
        battle = play.state
        battle.phase, battle.done, battle.leaderless, battle.victors = OPENING, (), (), []
        placing.arrive(play, battle.turn)
        scouting.look(play)
        planning.invite(play, 0, 1)

    def planning(self) -> Planning:
        return Planning()

    def advance(self, play: Play[Battle]) -> None:
        battle = play.state
        scouting.look(play)
        for shown in (*battle.shown(0), *battle.shown(1)):
            scouting.take_objectives(play, shown)
        willing = [s for s in (battle.up, 1 - battle.up) if not sequence.finished(battle, s)]
        if battle.victors:
            victor = battle.victors.pop(0)
            if unit := battle.able(victor.unit):
                play.then(FollowThrough(side=unit.side, victor=victor))
        elif (side := next((s for s in (0, 1) if _declares(battle, s)), None)) is not None:
            activation.declare(play, side)
        elif battle.phase == OPENING:
            self._open(play)
        elif willing:
            battle.active = willing[0]
            play.then(Activate(side=willing[0]))
        elif not self._stragglers(play):
            turns.end_turn(play)

    def _open(self, play: Play[Battle]) -> None:
        battle = play.state
        first, second = (sequence.strength(battle, side) for side in (0, 1))
        chooser, why = (
            int(second < first),
            f"has fewer units, {min(first, second)} to {max(first, second)}",
        )
        if first == second:
            face = play.dice().roll(6)
            low = battle.sides[0].name
            chooser, why = int(face > 3), f"wins the roll ({face} on a D6, 1 to 3 for {low})"
        battle.phase, battle.up = ACTIVATIONS, chooser
        play.then(FirstOrSecond(side=chooser, why=why))

    def _stragglers(self, play: Play[Battle]) -> bool:
        """Activate a unit that was passed over, but must recover or withdraw. Return if one was."""
        battle = play.state
        for unit in (unit for unit in battle.on_table if not unit.activated):
            if unit.panicked or withdrawal.compelled(battle, unit):
                menu = partial(Activate(side=unit.side).ask_order, view=battle, unit=unit)
                page = plans.attempt(menu, {}, ())
                battle.active = unit.side
                activation.activate(play, unit, (page and page.order) or [])
                return True
        return False


def _declares(battle: Battle, side: int) -> bool:
    order = battle.force_stance(side, "declare")
    if order == "never" or not objectives.may_declare(battle, side):
        return False
    return (
        order == "soon" or objectives.least_lead(battle.view(side), side) >= battle.winning_margin
    )


def _put_right(play: Play[Battle], unit: Unit) -> None:
    """Make a unit whole again after a referee's correction, or an activation that was cut short."""
    battle = play.state
    unit.rest()
    carriers = {vehicle.id for vehicle in unit.vehicles}
    if stranded := [rider for rider in unit.riders if rider.carrier not in carriers]:
        transport.set_down(battle, unit, stranded)
    room = battle.room(unit)
    for stand in () if unit.hidden else unit.stands:
        room.put(stand, stand.lead.position or unit.at)
    unit.take_station()
    if sum(element.leader for element in unit.elements) != 1:
        morale.appoint(play, unit)


class FirstOrSecond(Moment[Battle, str]):
    """The side with fewer units says who starts the turn."""

    kind: Literal["first-or-second"] = "first-or-second"
    subject = "who starts a turn"
    why: str

    def prompt(self, view: Battle, side: int) -> str:
        return f"{view.sides[side].name} {self.why}, and so chooses who starts."

    def menu(self, form: Form, view: Battle, side: int) -> str:
        question = Question("start", "Start", "Who starts?", view.force_stance(side, "start"))
        options = [Option("first", "Go first", "first"), Option("second", "Go second", "second")]
        chosen = form.one(question, options)
        form.say(f"You go {chosen}.")
        return chosen

    def habits(self, view: Battle, order: str) -> Iterable[tuple[str | None, str, JsonValue]]:
        return [(None, "start", order)]

    def apply(self, play: Play[Battle], orders: Mapping[int, str]) -> None:
        battle, order = play.state, orders[self.side]
        battle.up = self.side if order == "first" else 1 - self.side
        name = strong(battle.sides[self.side].name)
        play.tell("start", f"{name} {self.why}, and goes {order}.", brief=f"{name} goes {order}.")
