"""Putting minefields down: where a scenario says, or where their side chooses."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, ClassVar, Literal, get_args

import shapely

from campaign.kit.objectives import Site
from campaign.referee.layout import box
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Ask, Play
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Setting
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.special import mines, pointing
from campaign.systems.fast_and_dirty.special.keys import MinefieldSpec, MineKind
from campaign.systems.fast_and_dirty.special.state import Mine, Unlaid
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.text import counted, listed, strong

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

_MARKERS = 3
#: The inches in front of an objective at which a marker is suggested, and from anything else.
_AHEAD, _CLEAR = 8, 6


class LayMines(Ask[Battle, list[MinefieldSpec]]):
    """Each side puts down the minefields whose places its scenario leaves to it."""

    kind: Literal["lay-mines"] = "lay-mines"

    shortcuts: ClassVar[Mapping[str, Draft]] = {"pass": {}}

    def sides(self, public: Battle) -> Sequence[int]:
        return sorted({field.side for field in public.unlaid})

    def waits(self, public: Battle, side: int) -> bool:
        return True

    def prompt(self, view: Battle, side: int) -> str:
        count = counted(sum(field.side == side for field in view.unlaid), "minefield")
        return f"Lay {count}. Each is three markers, and only you will know which is real."

    def menu(self, form: Form, view: Battle, side: int) -> list[MinefieldSpec]:
        taken, laid = [mine.at for mine in view.mines], []
        for number, field in enumerate((f for f in view.unlaid if f.side == side), 1):
            with form.group(str(number), f"Minefield {number}"):
                laid.append(_ask_field(form, view, field, taken))
        return laid

    def apply(self, play: Play[Battle], orders: Mapping[int, list[MinefieldSpec]]) -> None:
        battle = play.state
        for side, laid in orders.items():
            for field in laid:
                _put_down(battle, side, field)
            where = listed(map(grid.reference, sorted(at for f in laid for at in f.markers or ())))
            play.tell(
                "mines-laid", f"The mine markers of {battle.sides[side].name} lie at {where}."
            )
        battle.unlaid = ()
        _arm(play)


def _ask_field(form: Form, view: Battle, field: Unlaid, taken: list[Point]) -> MinefieldSpec:
    """Its markers are added to those that are taken."""

    def objection(at: Point) -> str:
        if not field.zone or box(field.zone).covers(shapely.Point(at)):
            return ""
        return f"is not between {' and '.join(map(grid.reference, field.zone))}"

    for number in range(1, _MARKERS + 1):
        question = Question(f"marker{number}", f"Marker {number}", "Where is it?", preset=True)
        options = _suggestions(view, field, taken)
        at = pointing.ask_place(form, question, view, field.side, options, objection)
        assert at is not None
        taken.append(at)
    spots = taken[-_MARKERS:]
    kinds = [Option(k, k.capitalize(), k) for k in get_args(MineKind) if field.kind in (None, k)]
    kind = form.one(Question("kind", "Kind", "What kind is it?", preset=True), kinds)
    reals: list[Option[int | None]] = [Option("roll", "Roll for it in secret", None)]
    reals += [Option(str(n), f"Marker {n}", n, grid.reference(at)) for n, at in enumerate(spots, 1)]
    real = form.one(Question("real", "Real one", "Which marker is real?", preset=True), reals)
    which = f"at {grid.reference(spots[real - 1])}" if real else "rolled for in secret"
    where = listed(places.describe(view.table, at) for at in spots)
    form.say(f"{kind.capitalize()} markers at {where}. The real one is {which}.")
    keys = {"markers": spots, "kind": kind, "heavy": field.heavy, "real": real}
    return MinefieldSpec.model_validate(keys)


def _suggestions(view: Battle, field: Unlaid, taken: Sequence[Point]) -> list[Option[Point | None]]:
    """Return places before the objectives and across the middle, those with room first."""
    table, front = view.table, view.front(field.side)
    ground = (box(field.zone) if field.zone else table.area) & table.area
    goals = {
        f"Before {goal.name}": pointing.toward(goal.centre(table), front, _AHEAD)
        for goal in view.objectives
        if isinstance(goal, Site)
    }
    middle = (ground.centroid.x, ground.centroid.y)
    across = grid.COMPASS[view.sides[field.side].edge] + 90
    for far in (0, -1, 1, -2, 2, -3, 3):
        at = grid.heading(middle, across, far * _AHEAD)
        goals[grid.reference(places.nearest(ground, at) or middle)] = at
    spots = {name: places.nearest(ground, at) or middle for name, at in goals.items()}
    others = [*taken, *(unit.at for unit in view.on_table)]
    ranked = sorted(spots, key=lambda name: any(math.dist(spots[name], o) < _CLEAR for o in others))
    return [Option(name, name, spots[name], places.describe(table, spots[name])) for name in ranked]


def _put_down(battle: Battle, side: int, field: MinefieldSpec) -> None:
    """Markers are numbered from west to east, which tells nothing of them."""
    number = 1 + max((mine.field for mine in battle.mines), default=0)
    alike = {"label": "", "side": side, "field": number, "heavy": field.heavy}
    alike |= {"kind": field.kind or "anti-personnel"}
    new = (
        Mine.model_validate(alike | {"at": at, "real": place == field.real})
        for place, at in enumerate(field.markers or (), 1)
    )
    battle.mines = sorted([*battle.mines, *new], key=lambda mine: (mine.at, mine.side))
    for place, mine in enumerate(battle.mines, 1):
        mine.label = f"#{place}"


def _arm(play: Play[Battle]) -> None:
    for number in dict.fromkeys(mine.field for mine in play.state.mines):
        markers = [mine for mine in play.state.mines if mine.field == number]
        side = markers[0].side
        real = next((mine for mine in markers if mine.real), None)
        real = real or markers[play.dice(side).roll(_MARKERS) - 1]
        real.real = True
        text = f"Of {listed(m.label for m in markers)}, your real minefield is {strong(real.label)}"
        play.tell(
            "minefield", f"{text}, at {grid.reference(real.at)}: {mines.sort(real)}.", to=side
        )


def _begin(play: Play[Battle], case: Setting) -> None:
    if case.battle.unlaid:
        play.then(LayMines())
    else:
        _arm(play)


def muster(plan: "Scenario", battle: Battle) -> None:
    """Set out the markers that have places, and note the minefields that have none."""
    for side, force in enumerate(plan.sides):
        for field in force.minefields:
            if field.markers:
                _put_down(battle, side, field)
            else:
                keys = field.model_dump(include={"zone", "kind", "heavy"})
                battle.unlaid += (Unlaid(side=side, **keys),)


def check(plan: "Scenario") -> Iterator[Refused]:
    """Yield each minefield that is off the table, or whose keys do not go together."""
    for side in plan.sides:
        what = f"A minefield of {side.name}"
        for field in side.minefields:
            if not all(map(plan.table.holds, (*(field.markers or ()), *(field.zone or ())))):
                yield plan.table.off_the_table(what)
            if field.markers and field.zone:
                yield Refused(f"{what} has both markers and a zone.", "Leave one out.")
            if field.real and not field.markers:
                yield Refused(f"{what} has no markers, so its side picks one.", "Leave out real.")


RULES = (rule("Minelaying", points.BATTLE_BEGINS.does(_begin)),)
