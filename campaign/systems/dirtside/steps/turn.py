"""The turn: who starts, whose go it is, and its end."""

from collections.abc import Mapping
from functools import partial
from typing import ClassVar, Literal

from campaign.kit import placing, planning, plans, turns
from campaign.kit.asking import Habits, Moment, WhoStarts
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Play
from campaign.systems.dirtside.battle import ACTIVATIONS, OPENING, Battle
from campaign.systems.dirtside.forces import Unit
from campaign.systems.dirtside.rules import objectives, sequence, transport, withdrawal
from campaign.systems.dirtside.steps import activation, morale, scouting
from campaign.systems.dirtside.steps.activation import Activate, Planning
from campaign.systems.dirtside.steps.drills import Hold
from campaign.systems.dirtside.steps.following import FollowThrough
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
        elif battle.gainers:
            side, battle.gainers = battle.gainers[0], battle.gainers[1:]
            offer = Declaration(side=side)
            asked = offer.asks(battle, battle, side, play.pace)
            if asked and objectives.worth_asking(battle, side):
                play.then(offer)
        elif battle.phase == OPENING:
            self._open(play)
        elif willing:
            battle.active = willing[0]
            play.then(Activate(side=willing[0]))
        elif not self._stragglers(play):
            turns.end_turn(play)

    def _open(self, play: Play[Battle]) -> None:
        battle, chosen = play.state, not play.state.options.random_start
        fewer, most = sorted(sequence.strength(battle, side) for side in (0, 1))
        side, why = sequence.chooser(battle), f"with fewer units ({fewer} to {most})"
        if side is None:
            face = play.dice().roll(6)
            side = int(face > 3)
            why = f"on a roll of {face} ({'4 to 6' if side else '1 to 3'} on a D6)"
        battle.phase, battle.up = ACTIVATIONS, side
        won = "The choice of who starts" if chosen else "The first go"
        text = f"{won} falls to {battle.sides[side].name}, {why}."
        play.tell("initiative", text, brief="" if chosen else text)
        play.then(*[FirstOrSecond(side=side)] * chosen)

    def _stragglers(self, play: Play[Battle]) -> bool:
        """Activate a unit that was passed over, but has something to do. Return if one was."""
        battle = play.state
        for unit in (unit for unit in battle.on_table if not unit.activated):
            bound = unit.panicked or withdrawal.compelled(battle, unit)
            if bound or _needs_a_rest(battle, unit):
                menu = partial(Activate(side=unit.side).ask_order, view=battle, unit=unit)
                page = plans.attempt(menu, {}, ()) if bound else None
                battle.active = unit.side
                activation.activate(play, unit, (page and page.order) or [Hold(unit=unit.id)])
                return True
        return False


def _needs_a_rest(battle: Battle, unit: Unit) -> bool:
    """A sealed plan cannot foresee that a unit will have a marker to shed."""
    ailing = unit.under_fire or any(vehicle.systems_down for vehicle in unit.vehicles)
    return ailing and not unit.hidden and battle.sides[unit.side].plan.status == "sealed"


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


class FirstOrSecond(WhoStarts[Battle]):
    """The side with fewer units says who starts the turn."""

    kind: Literal["first-or-second"] = "first-or-second"
    topic = "start"
    shortcuts: ClassVar[Mapping[str, Draft]] = {}

    def prompt(self, view: Battle, side: int) -> str:
        return f"You choose who activates the first unit of turn {view.turn}."

    def apply(self, play: Play[Battle], orders: Mapping[int, str]) -> None:
        battle, order = play.state, orders[self.side]
        battle.up = self.side if order == "first" else 1 - self.side
        play.tell("start", f"{strong(battle.sides[battle.up].name)} will go first.")


class Declaration(Moment[Battle, str]):
    """A side that has just taken a marker may end the game, before the enemy can answer."""

    kind: Literal["declaration"] = "declaration"
    subject = "declaring the end on taking a marker"
    shortcuts: ClassVar[Mapping[str, Draft]] = {"pass": {"end": "no"}}

    def prompt(self, view: Battle, side: int) -> str:
        return "You hold enough markers to declare the end."

    def menu(self, form: Form, view: Battle, side: int) -> str:
        options = [
            Option("no", "Play on", "never"),
            Option("yes", "Declare the game over", "soon", activation.prospects(view, side)),
        ]
        chosen = form.one(Question("end", "The end", "Do you declare it?"), options)
        form.say("You declare the end." if chosen == "soon" else "You play on.")
        return chosen

    def habits(self, view: Battle, order: str) -> Habits:
        return [(None, "declare", order)] * (order == "soon")

    def apply(self, play: Play[Battle], orders: Mapping[int, str]) -> None:
        if orders[self.side] == "soon":
            activation.declare(play, self.side)
