"""The smallest system that can be built from the kit, to test the kit by.

The sides take turns to order one unit, which moves 6" or fires. Slow ground costs double. Each
figure rolls a D6, and a 6 is a hit. The target may duck, which saves a hit but costs its order.
"""

from typing import Annotated, Literal

from pydantic import Field

from campaign.kit import placing, planning, scenario, skirmish, system, tactics, turns
from campaign.kit.asking import Moment
from campaign.kit.battle import Battle
from campaign.kit.commands import Command, unit_option
from campaign.kit.deploying import Deploy, SetUp
from campaign.kit.destinations import Destinations
from campaign.kit.ground import Nature
from campaign.kit.pieces import Figure, Piece
from campaign.kit.reach import Reach
from campaign.kit.stock import StockForce
from campaign.kit.topics import topic
from campaign.referee.game import Game
from campaign.referee.menu import Option, Question
from campaign.refusal import Refused
from campaign.table import paths

MOVE = 6


class Unit(Piece):
    figures: list[Figure]
    done: bool = False
    carries: int = 0

    def refresh(self):
        self.done = False

    def restore(self):
        self.done = False

    def details(self):
        yield f"{self.alive} figures"

    @property
    def status(self):
        return ()

    @property
    def spent(self):
        return self.done

    @property
    def outline(self):
        return "wheeled" if self.carries else None

    @property
    def seats(self):
        return self.carries


class State(Battle[Unit]):
    topics = {"duck": topic("When hit", ("no", "Stand"), ("yes", "Duck"))}
    covers = ("no cover", "cover")
    both_plan: bool = False


class Stride(Reach):
    def cost(self, path):
        return paths.length(path) + self.battle.ground.inches_in(path, "slow", self.gait)


def targets(view, unit):
    return [enemy for enemy in view.enemies(unit) if view.ground.sees(unit.at, enemy.at)[0]]


class Duck(Moment[State, bool]):
    kind: Literal["duck"] = "duck"
    subject = "ducking"
    unit: str
    hits: int

    def prompt(self, view, side):
        return "Does it duck?"

    def menu(self, form, view, side):
        question = Question("duck", "Duck", "Duck?", view.stance(view.unit(self.unit), "duck"))
        return form.one(question, [Option("no", "No", False), Option("yes", "Yes", True)])

    def habits(self, view, order):
        return [(self.unit, "duck", "yes" if order else "no")]

    def apply(self, play, orders):
        unit, ducks = play.state.unit(self.unit), orders[self.side]
        unit.done |= ducks
        for figure in [f for f in unit.figures if f.alive][: self.hits - ducks]:
            figure.hurt += 1


class Act(Command[State, Unit, object]):
    kind: Literal["act"] = "act"

    def prompt(self, view, side):
        return "Order a unit."

    def ready(self, view):
        return [unit for unit in view.force(self.side) if not unit.done]

    def ask_order(self, form, view, unit):
        reach, enemies = Stride(view, unit, MOVE, stand_off=1), targets(view, unit)
        no = Refused(f"{unit.label} cannot do that.", "Choose another action.")
        actions = [
            Option("fire", "Fire", "fire", barred=None if enemies else no),
            Option("move", "Move", "move", barred=None if reach.can_move else no),
            Option("hold", "Hold", "hold"),
        ]
        action = form.one(Question("action", "Action", "What does it do?"), actions)
        if action == "move":
            path = Destinations(reach).ask(form)
            form.say(f"{unit.label} moves.", *placing.trail(unit, path, planned=True))
            return path
        form.say(f"{unit.label} will {action}.")
        options = [unit_option(view, enemy) for enemy in enemies]
        return action == "fire" and form.one(Question("target", "Target", "At?"), options).id

    def carry_out(self, play, unit, order):
        battle, unit.done = play.state, True
        battle.active = 1 - self.side
        if isinstance(order, tuple):
            placing.travel(play, unit, order, 1)
            play.tell("move", f"{unit.label} moves.", to=battle.audience(unit))
        elif order:
            placing.reveal(play, unit)
            hits = sum(play.dice().roll(6) == 6 for _ in range(unit.alive))
            play.tell("shot", f"{unit.label} scores {hits}.", unit=unit.id, target=order)
            play.then(*[Duck(side=1 - self.side, unit=order, hits=hits)] * (hits > 0))

    def passed(self, play):
        for unit in play.state.force(self.side):
            unit.done = True

    def instead(self, view, unit, planned):
        if planned and planned.fallback == "fire":
            yield {"action": "fire"}


class Planning(planning.Planning[State, Unit]):
    fallbacks = (Option("fire", "Fire", "fire"), Option("nothing", "Do nothing", "nothing"))
    otherwise = "Any other unit holds."

    def ready(self, view, side):
        return view.force(side)

    def sketch(self, form, view, unit):
        Act(side=unit.side).ask_order(form, view, unit)


class CarryOn(turns.CarryOn[State]):
    def begin_turn(self, play):
        battle = play.state
        battle.phase, battle.active = "action", (battle.turn - 1) % 2
        placing.arrive(play, battle.turn)
        planning.invite(play, *((0, 1) if battle.both_plan else (battle.active,)))

    def planning(self):
        return Planning()

    def advance(self, play):
        battle = play.state
        sides = [s for s in (battle.active, 1 - battle.active) if Act(side=s).ready(battle)]
        if sides:
            battle.active = sides[0]
            play.then(Act(side=sides[0]))
        else:
            turns.end_turn(play)


class UnitSpec(scenario.UnitSpec):
    size: int = 4
    seats: int = 0
    hidden: bool = False


class SideSpec(scenario.SideSpec):
    units: list[UnitSpec] = []


class Scenario(scenario.Scenario):
    natures = {
        "woods": Nature(cover=1, going="slow", blocks_sight=True),
        "wall": Nature(cover=1, going="obstacle"),
        "river": Nature(going="impassable"),
        "building": Nature(cover=1, gaits={"vehicle": "impassable"}, blocks_sight=True),
    }
    sides: tuple[SideSpec, SideSpec]
    both_plan: bool = False

    @classmethod
    def stock(cls):
        units = [{"name": name} for name in ("One", "Two", "Three")]
        return {
            "trio": StockForce(title="Trio", summary="Three units.", units=units),
            "pair": StockForce(title="Pair", summary="Two units.", units=units[:2]),
        }

    def piece(self, spec, **common):
        figures = [Figure(name="Man") for _ in range(1 if spec.seats else spec.size)]
        return Unit(**common, figures=figures, carries=spec.seats, hidden=spec.hidden)

    def battle(self, **common):
        return State(**common, both_plan=self.both_plan)


class ChooseForces(skirmish.ChooseForces):
    model = Scenario


def advise(act, view, side):
    unit = act.ready(view)[0]
    errand = tactics.errands(view, side)[unit.id]
    ways = Destinations(Stride(view, unit, MOVE, stand_off=1)).named
    here = errand.left(unit.at)
    candidates = [
        tactics.Candidate(1, {"action": "fire"}),
        tactics.Candidate(0, {"action": "hold"}),
        *(
            tactics.Candidate(here - errand.left(p[-1]), {"action": "move", "to": n})
            for n, p in ways
        ),
    ]
    chosen = tactics.best(candidates, lambda form: act.ask_order(form, view, unit))
    return {"unit": unit.id, **chosen.draft}


class Tag(system.System[State]):
    id, title = "tag", "Tag"
    game = Game[
        State,
        Annotated[
            ChooseForces | SetUp | Deploy | CarryOn | Planning | Act | Duck,
            Field(discriminator="kind"),
        ],
    ]
    scenario = Scenario
    phases = {"action": ""}
    odds = None
    advisers = {"act": advise}

    def moves(self, view, unit):
        return [Stride(view, unit, MOVE, stand_off=1)]
