"""Asking what a unit does in the Movement Phase."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property, partial

from campaign.kit import placing, victory
from campaign.kit.destinations import Destinations
from campaign.kit.objectives import Exit
from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.platoon_scale import wording
from campaign.systems.platoon_scale.battle import Battle
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.menus import presets
from campaign.systems.platoon_scale.orders import Action, MoveOrder
from campaign.systems.platoon_scale.rules import armor, combat, movement, shooting, terrain
from campaign.systems.platoon_scale.rules.movement import Stride
from campaign.table import grid, paths, places
from campaign.table.paths import SLACK, Path
from campaign.table.terrain import Edge
from campaign.text import inches

_ACTION = Question("action", "Action", "What does it do?", "fire")
_STAY = ("stay", "hold", "aim")


@dataclass(frozen=True)
class Ordered:
    """An order to move, and the unit as it will be if that goes well."""

    move: MoveOrder
    after: Unit


def ask_move(form: Form, view: Battle, unit: Unit, *, standard: bool = False) -> Ordered:
    """Ask how a unit moves, and say it. With `standard`, it may not run."""
    if form.given("to") and not form.given("action"):
        form.imply("action", "move")
    if unit.aboard:
        return _ask_passenger(form, view, unit, standard=standard)
    choices = Choices(view, unit, standard=standard)
    return choices.ask(form, form.one(_ACTION, [*choices.moving(), *choices.staying()]))


def _ask_passenger(form: Form, view: Battle, unit: Unit, *, standard: bool) -> Ordered:
    vehicle, exits = view.unit(unit.aboard or ""), movement.exits(view, unit)
    ride, options = vehicle.go.used, list[Option[Action]]()
    shaken_about = ride > movement.STEADY_RIDE + SLACK
    if exits and ride <= movement.FASTEST_RIDE + SLACK:
        note = "It cannot shoot" if shaken_about else "It can still shoot"
        options.append(Option("disembark", "Get out", "disembark", note))
    if exits and not vehicle.go.moved:
        outside = Choices(view, _outside(unit, next(iter(exits.values()))))
        options += [o for o in outside.moving("Get out and ") if o.key in ("move", "charge")]
    options.append(Option("fire", "Stay aboard", "fire", "", _STAY))
    action = form.one(_ACTION, options)
    if action == "fire":
        form.say(f"{unit.label} stays aboard {vehicle.label}.")
        return Ordered(MoveOrder(unit=unit.id, action=action), unit)
    doors = [
        Option(side, side.capitalize(), choices, barred=partial(choices.bar, action))
        for side, at in exits.items()
        if (
            choices := Choices(
                view, _outside(unit, at).supposing(shot=shaken_about), standard=standard
            )
        )
    ]
    form.say(f"{unit.label} gets out of {vehicle.label}.")
    door = Question("door", "Gets out at", "On which side?", preset=True)
    return form.one(door, doors).ask(form, action)


def _outside(unit: Unit, at: grid.Point) -> Unit:
    return unit.model_copy(update={"position": at, "aboard": None}).supposing(moved=True)


class Choices:
    """What a unit that is on the table could do."""

    def __init__(self, view: Battle, unit: Unit, *, standard: bool = False) -> None:
        self.view, self.unit, self._standard = view, unit, standard
        self.stride = Stride(view, unit, standard=standard)

    def moving(self, first: str = "") -> Iterator[Option[Action]]:
        """Yield the ways to move that a unit of its sort has, whether or not it can now."""
        unit, stride = self.unit, self.stride
        far = f"Up to {inches(stride.limit)}"
        far += f"; over {inches(stride.walk)} it cannot shoot" * (0 <= stride.walk < stride.limit)
        labels: dict[Action, tuple[str, str, object]] = {
            "move": ("stand and move" if unit.prone else "move", far, True),
            "charge": (
                "ram" if unit.armored else "charge",
                "Into close combat, in place of its shot",
                not unit.flies,
            ),
            "crawl": ("crawl", "Half speed, staying prone", unit.prone),
            "stand": ("stand up", "It counts as moving", unit.prone),
            "pivot": ("turn on the spot", '2" for each 90°', unit.armored),
            "embark": ("board a vehicle", "It must stay still this turn", not unit.vehicle),
            "stunt": ("climb or jump", "Three dice against Quality", not unit.armored),
            "leave": ("leave the table", "For good", True),
        }
        for action, (label, note, applies) in labels.items():
            if applies:
                said = f"{first}{label}".capitalize()
                yield Option(action, said, action, note, (), partial(self.bar, action))

    def staying(self) -> Iterator[Option[Action]]:
        aims = bool(shooting.guns(self.unit)) and shooting.entitled(self.view, self.unit)
        yield Option("fire", "Stay and aim" if aims else "Stay", "fire", "+1 to hit" * aims, _STAY)
        note = "Shoot an enemy as it moves, not in the Shooting Phase"
        why = None if aims else Refused(f"{self.unit.label} cannot shoot.", "Have it stay.")
        yield Option("overwatch", "Overwatch", "overwatch", note, (), why)

    def bar(self, action: Action) -> Refused | None:
        """Return why it cannot move in some way."""
        unit, limit = self.unit, self.stride.limit
        if action == "disembark":
            return None
        if not unit.armored and self.view.foes(unit):
            return Refused(f"{unit.label} is locked in combat.", "Have it stay.")
        if not movement.allowance(unit)[1]:
            why = "stuck" if unit.stuck else "immobilized" if unit.immobilized else unit.morale.word
            why = "waiting on its passengers" if unit.go.held else why
            return Refused(f"{unit.label} is {why}, and cannot move.", "Have it stay.")
        tests: dict[Action, tuple[Callable[[], object], str]] = {
            "move": (lambda: limit and self.stride.can_move, "has nowhere to go"),
            "crawl": (lambda: self._crawl.can_move, "has nowhere to go"),
            "stand": (lambda: movement.allowance(unit)[1] >= self.stride.rising, "is too slow"),
            "charge": (lambda: self.charges, "has no enemy in reach"),
            "pivot": (lambda: self._faces((unit.at,)), "is too slow to turn"),
            "embark": (lambda: self._rides, "can reach no halted vehicle that has room"),
            "stunt": (lambda: self._vault.possible, "has nothing in reach to climb or jump"),
            "leave": (lambda: self._ways_off, "can reach no edge that it may leave by"),
        }
        can, why = tests[action]
        return None if can() else Refused(f"{unit.label} {why}.", "Choose another action.")

    def ask(self, form: Form, action: Action) -> Ordered:
        """Ask the details of an action, and say it."""
        view, unit = self.view, self.unit
        move = self.ask_way(form, action)
        stride = self._crawl if action == "crawl" else self.stride
        still = action in ("fire", "overwatch")
        rising = 0 if still else stride.rising
        used = 0 if still else rising + movement.cost(view, unit, move.path, move.face)
        ran = not still and used > stride.walk + stride.rising + SLACK
        legs = move.path[-2:]
        facing = grid.bearing(*legs) if len(legs) > 1 else unit.facing
        changes = {"position": move.path[-1], "prone": unit.prone and not rising}
        after = unit.model_copy(
            update=changes | {"facing": facing if move.face is None else move.face}
        )
        gone = action in ("overwatch", "embark", "leave", "charge")
        after = after.supposing(
            moved=unit.go.moved or not still, used=used, ran=ran, shot=unit.go.shot or gone
        )
        if told := self._told(move, after):
            form.say(told, *placing.trail(unit, move.path, planned=True))
        return Ordered(*presets.ask_posture(form, view, move, after))

    def ask_way(self, form: Form, action: Action) -> MoveOrder:
        """Ask where an action takes it."""
        unit = self.unit
        move = partial(MoveOrder, unit=unit.id, action=action)
        if action == "charge":
            if form.given("target") and not form.given("to"):
                form.imply("to", form.unread.pop("target"))
            enemy, path = form.one(
                Question("to", "Enemy", "At whom?"), self._meetings(self.charges)
            )
            return move(path=path, other=enemy.id)
        if action == "embark":
            vehicle, path = form.one(
                Question("to", "Vehicle", "Which?"), self._meetings(self._rides)
            )
            return move(path=path, other=vehicle.id)
        if action == "leave":
            options = [Option(way[0], way[0].capitalize(), way) for way in self._ways_off]
            edge, path = form.one(Question("to", "Edge", "By which edge?"), options)
            return move(path=path, edge=edge)
        if action == "pivot":
            question = Question("face", "Facing", "Which way does it face?")
            return move(path=(unit.at,), face=form.one(question, self._faces((unit.at,))))
        if action not in ("move", "crawl", "stunt"):
            return move(path=(unit.at,))
        stride = (
            self.stride if action == "move" else self._crawl if action == "crawl" else self._vault
        )
        path = Destinations(stride, max(0, stride.walk), partial(self._pace, stride)).ask(form)
        if not unit.armored:
            return move(path=path)
        faces: list[Option[float | None]] = [
            Option("ahead", "As it drives", None),
            *self._faces(path),
        ]
        question = Question("face", "Facing", "Which way does it face?", preset=True)
        return move(path=path, face=form.one(question, faces))

    @cached_property
    def charges(self) -> list[tuple[Unit, Path]]:
        return self.stride.charges()

    @cached_property
    def _rides(self) -> list[tuple[Unit, Path]]:
        return self.stride.rides()

    @cached_property
    def _crawl(self) -> Stride:
        return Stride(self.view, self.unit, crawling=True, standard=self._standard)

    @cached_property
    def _vault(self) -> terrain.Vault:
        return terrain.Vault(self.view, self.unit, standard=self._standard)

    @cached_property
    def _ways_off(self) -> list[tuple[Edge, Path]]:
        view, side = self.view, self.unit.side
        goals = (
            g for g in view.objectives if isinstance(g, Exit) and side in victory.scorers(view, g)
        )
        ways = ((edge, self.stride.to_edge(edge)) for edge in dict.fromkeys(g.edge for g in goals))
        return [(edge, way) for edge, way in ways if way]

    def _faces(self, path: Path) -> list[Option[float]]:
        ahead = grid.bearing(*path[-2:]) if len(path) > 1 else self.unit.facing
        driven = self.stride.cost(path) - movement.steering(path, self.unit.facing)
        costs = {
            way: driven + movement.steering(path, self.unit.facing, bearing)
            for way, bearing in grid.COMPASS.items()
            if abs(grid.turn(ahead, bearing)) > armor.HAIR
        }
        return [
            Option(way, way.capitalize(), grid.COMPASS[way], f"{inches(cost)} of its move in all")
            for way, cost in costs.items()
            if cost <= self.stride.limit + SLACK
        ]

    def _meetings(self, ways: list[tuple[Unit, Path]]) -> list[Option[tuple[Unit, Path]]]:
        return [
            Option(u.id, u.label, (u, way), partial(self._meeting, u, way), u.names)
            for u, way in ways
        ]

    def _meeting(self, other: Unit, path: Path) -> str:
        unit, far = self.unit, inches(paths.length(path))
        if other.side == unit.side:
            return far
        if other.armored:
            flank = armor.on_flank(other, path[-1], self.view.house)
            return f"{far}: into its {'flank' if flank else 'front'}"
        fights = f"Fight {combat.skill(unit).total} against {combat.skill(other).total}"
        return f"{far}: {fights}" + f", {unit.alive} models against {other.alive}" * (
            not unit.armored
        )

    def _pace(self, stride: Stride, path: Path) -> str:
        risks = [f"{sort} terrain" for sort in terrain.perils(self.view, self.unit, path)]
        if not self.unit.hull and terrain.danger_at(self.view, path[-1]):
            risks.append("dangerous terrain")
        return ", ".join([*["no shot"] * (stride.cost(path) > stride.walk + SLACK), *risks])

    def _told(self, move: MoveOrder, after: Unit) -> str:
        view, who = self.view, self.unit.label
        if move.action in ("move", "crawl", "stunt"):
            where = f"{places.describe(view.table, after.at)} ({inches(paths.length(move.path))})"
            facing = "" if move.face is None else f", facing {grid.compass(move.face)}"
            verb = "tries a stunt to get" if move.action == "stunt" else wording.going(after, move)
            return f"{who} {verb} to {where}{facing}{', and cannot shoot' * after.go.ran}."
        other = view.unit(move.other).label if move.other else ""
        return {
            "fire": f"{who} stays where it is.",
            "overwatch": f"{who} goes on overwatch.",
            "stand": f"{who} stands up.",
            "charge": f"{who} {'rams' if after.armored else 'charges'} {other}.",
            "pivot": f"{who} turns to face {grid.compass(after.facing)}.",
            "embark": f"{who} boards {other}.",
            "leave": f"{who} leaves by the {move.edge} edge.",
            "disembark": "It cannot shoot." * after.go.shot,
        }[move.action]
