"""Giving units their orders: to move, to shoot, or by post to do both."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import ClassVar, Generic, Literal

from campaign.kit import commands, placing, planning
from campaign.kit.commands import PASS, WHO, Given, unit_option
from campaign.kit.plans import Planned
from campaign.referee.menu import Draft, Form, Option
from campaign.referee.step import Order
from campaign.systems.platoon_scale.battle import Battle, Play
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.menus import firing, moving
from campaign.systems.platoon_scale.orders import FireOrder, MoveOrder
from campaign.systems.platoon_scale.rules import movement, shooting
from campaign.systems.platoon_scale.steps import journey, support, volley
from campaign.table import grid
from campaign.table.paths import SLACK
from campaign.text import listed, strong

#: The answer that has every unit fire at its best target.
AT_WILL = "all"


def movers(view: Battle, side: int) -> list[Unit]:
    """Return a side's units that have yet to be told how to move: on the table, then aboard."""
    riders = [rider for vehicle in view.force(side) for rider in view.passengers(vehicle)]
    return [unit for unit in (*view.force(side), *riders) if not (unit.go.done or unit.broken)]


def _tell_of_staying(play: Play, units: Sequence[Unit]) -> None:
    if units:
        stay = "stays where it is" if len(units) == 1 else "stay where they are"
        play.tell("stay", f"{listed(unit.label for unit in units)} {stay}.", brief="")


class Command(commands.Command[Battle, Unit, Order], Generic[Order]):
    """A side's part of a phase, or the part before it in which its heroes' units go first."""

    valorous: bool = False

    def part(self, battle: Battle) -> str:
        """Return what this is called among the parts of a turn."""
        return f"{battle.phase}.{self.side}" + ".valorous" * self.valorous

    def planned(self, view: Battle, unit: Unit) -> Planned | None:
        """Return the order that a unit is following, if it is from a plan."""
        plan = view.sides[self.side].plan
        return None if plan.status == "drafting" else plan.order_for(unit.id)

    def among(self, view: Battle, units: Sequence[Unit]) -> list[Unit]:
        return [unit for unit in units if not self.valorous or unit.go.valorous == view.phase]


class Move(Command[MoveOrder]):
    """A side moves its units."""

    kind: Literal["move"] = "move"

    essentials = ("action", "to", "distance")
    passing = "Your other units stay still, and aim"

    def prompt(self, view: Battle, side: int) -> str:
        if self.valorous:
            return "Make your Valorous Move."
        return "Move your units. No one shoots until both sides have moved."

    def ready(self, view: Battle) -> Sequence[Unit]:
        return self.among(view, movers(view, self.side))

    def ask_order(self, form: Form, view: Battle, unit: Unit) -> MoveOrder:
        return moving.ask_move(form, view, unit, standard=self._walks(view, unit)).move

    def instead(self, view: Battle, unit: Unit, planned: Planned | None) -> Iterator[Draft]:
        """A move that is blocked goes as far as it can, in the same way. So does a charge."""
        if planned is None:
            return
        action = planned.draft.get("action")
        if action in ("move", "crawl", "charge") and unit.position:
            standard = action == "charge" or self._walks(view, unit)
            stride = movement.Stride(view, unit, crawling=action == "crawl", standard=standard)
            details = {key: text for key, text in planned.draft.items() if key != "distance"}
            details["action"] = "move" if action == "charge" else action
            if square := stride.square_nearest(planned.ends_at):
                yield details | {"to": grid.reference(square)}
        yield {"action": "fire"}

    def _walks(self, view: Battle, unit: Unit) -> bool:
        """Return whether a unit was planned to move and keep its shot, which it then must."""
        planned = self.planned(view, unit)
        if not planned or planned.draft.get("action") not in ("move", "crawl", "stunt"):
            return False
        stride = movement.Stride(view, unit, crawling=planned.draft["action"] == "crawl")
        face = grid.COMPASS.get(planned.draft.get("face", ""))
        ways = (arrow.points for arrow in planned.arrows if arrow.kind == "plan")
        return all(movement.cost(view, unit, way, face) <= stride.walk + SLACK for way in ways)

    def carry_out(self, play: Play, unit: Unit, order: MoveOrder) -> None:
        go = unit.go
        go.done, go.bonus, go.pledge, unit.overwatch = True, order.bonus, order.pledge, False
        if unit.aboard and order.path:
            self._disembark(play, unit, order)
        elif order.action not in ("fire", "overwatch"):
            journey.set_out(play, unit, order)
        elif unit.position:
            unit.overwatch = go.shot = order.action == "overwatch"
            if unit.overwatch:
                play.tell("stay", f"{unit.label} goes on overwatch.")
            elif play.asked:
                _tell_of_staying(play, [unit])
            journey.settle(play, unit, order)

    def passed(self, play: Play) -> None:
        """Those that a plan leaves still are told of together, whether it named them or not."""
        battle = play.state
        left = self.ready(battle)
        for unit in left:
            unit.go.done, unit.go.bonus, unit.overwatch = True, battle.stance(unit, "prone"), False
        if battle.sides[self.side].plan.status != "drafting":
            left = self.among(battle, battle.force(self.side))
        _tell_of_staying(play, [u for u in left if u.position and not (u.go.moved or u.overwatch)])
        battle.played.append(self.part(battle))

    def _disembark(self, play: Play, unit: Unit, order: MoveOrder) -> None:
        vehicle = play.state.unit(unit.aboard or "")
        placing.stand(play.state, unit, order.path[0])
        vehicle.go.held, unit.go.moved = not vehicle.go.moved, True
        unit.go.shot = vehicle.go.used > movement.STEADY_RIDE + SLACK
        play.tell("disembark", f"{strong(unit.label)} gets out of {vehicle.label}.", unit=unit.id)
        journey.set_out(play, unit, order)


class Fire(Command[FireOrder]):
    """A side shoots with its units."""

    kind: Literal["fire"] = "fire"

    shortcuts: ClassVar[Mapping[str, Draft]] = {"fire": {}, "activate": {}, "pass": {"unit": PASS}}
    essentials = ("target", "mark")
    passing = "Your other units hold their fire"

    def prompt(self, view: Battle, side: int) -> str:
        return "Take your Valorous Shot." if self.valorous else "Shoot with your units."

    def ready(self, view: Battle) -> Sequence[Unit]:
        units = self.among(view, view.force(self.side))
        return [unit for unit in units if not unit.go.done and firing.has_a_use(view, unit)]

    def menu(self, form: Form, view: Battle, side: int) -> Given | None:
        """Besides a unit or a pass, it offers to have several units fire at will."""
        if self.valorous or self.follows_a_plan(view) or len(ready := self.ready(view)) < 2:
            return super().menu(form, view, side)
        at_will = "Each unit fires in turn, at its best target"
        options: list[Option[Unit | str]] = [
            *(unit_option(view, unit) for unit in ready),
            Option(AT_WILL, "Fire at will", AT_WILL, at_will),
            Option(PASS, "Pass", PASS, self.passing, ("done", "end")),
        ]
        chosen = form.one(replace(WHO, default=AT_WILL), options)
        if isinstance(chosen, Unit):
            form.focus = chosen.id
            return Given(chosen.id, self.ask_order(form, view, chosen))
        form.say(f"You pass. {self.passing}." if chosen == PASS else f"{at_will}.")
        return None if chosen == PASS else Given(AT_WILL, None)

    def apply(self, play: Play, orders: Mapping[int, Given | None]) -> None:
        """Units that fire at will do as they would in a sealed turn that gave them no order."""
        if (given := orders[self.side]) and given.unit == AT_WILL:
            play.state.sides[self.side].plan.status, play.state.at_table = "sealed", self.side
        else:
            super().apply(play, orders)

    def ask_order(self, form: Form, view: Battle, unit: Unit) -> FireOrder:
        planned = self.planned(view, unit)
        careful = planned is not None and planned.draft.get(firing.RISK) != "yes"
        return firing.ask_fire(form, view, unit, careful=careful)

    def instead(self, view: Battle, unit: Unit, planned: Planned | None) -> Iterator[Draft]:
        yield {"target": firing.HOLD} if planned and planned.fallback == firing.HOLD else {}

    def carry_out(self, play: Play, unit: Unit, order: FireOrder) -> None:
        volley.hunker(play, unit, order.hunker)
        unit.go.done = True
        unit.go.shot = bool(order.shots or order.strike)
        if unit.hull and order.facing is not None:
            unit.facing, unit.hull.turrets = order.facing, order.turrets
            if not order.shots:
                play.tell("turn", f"{unit.label} turns toward the enemy, and does not fire.")
        play.then(*(volley.Volley(shot=shot) for shot in order.shots))
        if order.casting:
            play.then(support.Cast(unit=unit.id, grit=order.casting[0], target=order.casting[1]))
        if order.strike:
            support.call(play, unit, order.strike)

    def passed(self, play: Play) -> None:
        battle = play.state
        for unit in self.among(battle, battle.force(self.side)):
            if unit.hull and unit.stuck and shooting.entitled(battle, unit):
                unit.hull.stuck = False
                play.tell("dig", f"{unit.label} gives up its shot, and digs itself out.")
            unit.go.done = unit.go.shot = True
        battle.played.append(self.part(battle))


class Planning(planning.Planning[Battle, Unit]):
    """The side with the initiative says how each unit moves and what it fires at."""

    shortcuts: ClassVar[Mapping[str, Draft]] = {
        "activate": {},
        "fire": {"action": "fire"},
        "pass": {"unit": PASS},
    }
    fallbacks = (
        Option(firing.BEST, "Fire at the best target", firing.BEST),
        Option(firing.HOLD, "Hold fire", firing.HOLD),
    )
    otherwise = "Any other unit stays still, and fires at its best target."

    def prompt(self, view: Battle, side: int) -> str:
        how = "An order is a move and a shot. No one shoots until both sides have moved."
        return f"{how} {super().prompt(view, side)}"

    def ready(self, view: Battle, side: int) -> Sequence[Unit]:
        return movers(view, side)

    def sketch(self, form: Form, view: Battle, unit: Unit) -> None:
        after = moving.ask_move(form, view, view.unit(unit.id)).after
        if shooting.entitled(view, after) and (shooting.guns(after) or view.strikes[unit.side]):
            firing.sketch_fire(form, view, after)

    def foreseen(self, view: Battle, side: int, before: str | None = None) -> Battle:
        """It also counts the strikes and seats that are taken, and how far carriers have gone."""
        view = super().foreseen(view, side, before)
        for order in view.sides[side].plan.orders:
            if order.unit == before:
                break
            unit, action = view.unit(order.unit), order.draft.get("action")
            ways = [arrow.points for arrow in order.arrows if arrow.kind == "plan"]
            if unit.seats and action not in ("fire", "overwatch"):
                used = movement.cost(view, unit, ways[0]) if ways else movement.turning_cost(90)
                facing = grid.bearing(*ways[0][-2:]) if ways else unit.facing
                facing = grid.COMPASS.get(order.draft.get("face", ""), facing)
                turned = unit.model_copy(update={"facing": facing})
                view = view.with_unit(turned.supposing(moved=True, used=used))
            if order.draft.get("target") == firing.STRIKE:
                left = [n - (whose == side) for whose, n in enumerate(view.strikes)]
                view = view.model_copy(update={"strikes": left})
            if action == "embark":
                view = view.with_unit(
                    unit.model_copy(update={"position": None, "aboard": order.draft["to"]})
                )
            carrier = order.draft["to"] if action == "embark" else action != "fire" and unit.aboard
            if carrier and not (vehicle := view.unit(carrier)).go.moved:
                view = view.with_unit(vehicle.supposing(held=True))
        return view
