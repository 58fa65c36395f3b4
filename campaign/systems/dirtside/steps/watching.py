"""Opportunity fire: a unit gives up its activation to fire on an enemy that is moving."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from campaign.kit.asking import Habits, Moment
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.referee.step import Play, Step
from campaign.systems.dirtside import wording
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.forces import Unit
from campaign.systems.dirtside.rules import sequence, withdrawal
from campaign.systems.dirtside.rules.aiming import Aim, Sighted
from campaign.systems.dirtside.steps import air, firing, scouting
from campaign.table import places

Response = Literal["hold", "fire", "wait"]

_ORDERS: Mapping[Response, str] = {"fire": "first", "wait": "last", "hold": "never"}
_LAST = "As the enemy halts or goes out of sight"


def response(view: Battle, unit: Unit) -> Response:
    """Return what a unit's standing orders make of a chance to fire."""
    order = view.stance(unit, "opportunity")
    if order == "spare":
        return "fire" if sequence.spare(view, unit) else "hold"
    return next(response for response, value in _ORDERS.items() if value == order)


def watchers(play: Play[Battle], mover: Unit) -> list[Unit]:
    """Return the enemies that might fire on a unit: by their orders, or because they are asked."""
    battle, side = play.state, 1 - mover.side
    force, kind = battle.sides[side], Opportunity.model_fields["kind"].default
    attends = play.pace == "live" or side == battle.at_table or kind in force.insists
    ready = (unit for unit in battle.shown(side) if not unit.activated)
    able = (unit for unit in ready if not withdrawal.compelled(battle, unit))
    asked = attends and kind not in force.delegated
    return [unit for unit in able if asked or unit.tracking or response(battle, unit) != "hold"]


def volley(view: Battle, unit: Unit, mover: Unit) -> list[Sighted]:
    """Return the shots that a unit has at one that is moving."""
    return Aim(view, unit, [mover]).volley(mover.id)


class Opportunity(Moment[Battle, Mapping[str, Response]]):
    """Some units have a shot at an enemy for the first time in its move."""

    kind: Literal["opportunity"] = "opportunity"
    subject = "opportunity fire"
    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}, "pass": {"fire": "hold"}}

    mover: str
    units: list[str]
    #: What it does, if it is not on the move.
    doing: str = ""

    def prompt(self, view: Battle, side: int) -> str:
        mover = view.unit(self.mover)
        doing, where = self.doing or "is moving", places.describe(view.table, mover.at)
        return f"{mover.label} {doing} at {where}. Opportunity fire uses up a unit's activation."

    def menu(self, form: Form, view: Battle, side: int) -> Mapping[str, Response]:
        """Those who were waiting for their last chance may have left nothing to fire at."""
        mover, responses = view.unit(self.mover), {}
        for unit in filter(None, map(view.able, self.units)) if view.able(mover.id) else ():
            odds = wording.prospect(volley(view, unit, mover))
            later: Option[Response] = Option("wait", "Fire at the last chance", "wait", _LAST)
            options: list[Option[Response]] = [
                Option("fire", "Fire now", "fire", odds),
                *[later] * (not self.doing),
                Option("hold", "Hold fire", "hold", "It keeps its activation"),
            ]
            usual = response(view, unit)
            usual = "fire" if usual == "wait" and self.doing else usual
            question = Question("fire", "Fire", "Does it fire?", usual, len(self.units) > 1)
            with form.group(unit.id, unit.label):
                chosen = responses[unit.id] = form.one(question, options)
            arrow = Arrow(kind="fire", side=side, points=(unit.at, mover.at))
            said = {
                "fire": f"fires ({odds})",
                "wait": "waits for its last chance",
                "hold": "holds its fire",
            }
            form.say(f"{unit.label} {said[chosen]}.", *[arrow] * (chosen != "hold"))
        return responses

    def habits(self, view: Battle, order: Mapping[str, Response]) -> Habits:
        return [(unit, "opportunity", _ORDERS[chosen]) for unit, chosen in order.items()]

    def apply(self, play: Play[Battle], orders: Mapping[int, Mapping[str, Response]]) -> None:
        chosen = orders[self.side]
        for unit_id, answer in chosen.items():
            play.state.unit(unit_id).tracking = answer == "wait"
        play.then(*(Snap(unit=u, mover=self.mover) for u in chosen if chosen[u] == "fire"))


class Snap(Step[Battle]):
    """One unit's opportunity fire, if it still has something to fire at."""

    kind: Literal["snap"] = "snap"
    unit: str
    mover: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit, mover = battle.able(self.unit), battle.able(self.mover)
        if unit and mover and (shots := volley(battle, unit, mover)):
            unit.activated, unit.advancing = True, False
            firing.resolve(play, unit, shots, "takes opportunity fire at")
            unit.under_fire = False
            unit.rest()


class LastChance(Step[Battle]):
    """A move is over, perhaps early. Those who were still waiting for it to end now fire."""

    kind: Literal["last-chance"] = "last-chance"
    mover: str

    def run(self, play: Play[Battle]) -> None:
        waiting = [unit for unit in play.state.on_table if unit.tracking]
        for unit in waiting:
            unit.tracking = False
        play.then(*(Snap(unit=unit.id, mover=self.mover) for unit in waiting))


class PopUp(Step[Battle]):
    """A unit's VTOLs rise over their cover, where those who are ready can fire at them."""

    kind: Literal["pop-up"] = "pop-up"
    unit: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        if (unit := battle.able(self.unit)) is None or unit.aborted:
            return
        unit.popped_up = True
        play.tell("pop-up", f"{unit.label} pops up.", unit=unit.id)
        scouting.look(play)
        air.run_the_gauntlet(play, unit)
        if battle.able(unit.id) and not unit.aborted:
            expose(play, unit, "pops up")


def expose(play: Play[Battle], unit: Unit, doing: str) -> None:
    """Give those who are ready one chance to fire at a unit that shows itself where it is."""
    ready = [other.id for other in watchers(play, unit) if volley(play.state, other, unit)]
    offer = Opportunity(side=1 - unit.side, mover=unit.id, units=ready, doing=doing)
    play.then(*[offer] * bool(ready))
