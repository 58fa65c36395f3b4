"""Setting out a campaign's battle: its objectives, its Hot Spots, and who takes which edge."""

import math
from collections.abc import Mapping, Sequence
from itertools import cycle
from typing import Literal, get_args

from campaign.referee.layout import box
from campaign.referee.menu import Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.objectives import Landmark
from campaign.systems.tomorrows_war.populace import HOT_SPOT_GAP, HOT_SPOTS, HotSpot
from campaign.systems.tomorrows_war.procedures import recruiting
from campaign.systems.tomorrows_war.rules import missions, posting
from campaign.systems.tomorrows_war.rules.checks import dice_off
from campaign.systems.tomorrows_war.steps import extras
from campaign.systems.tomorrows_war.steps.asking import Ask
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.table.paths import SLACK
from campaign.table.terrain import Edge
from campaign.text import listed, quoted, strong

#: The quadrant that a side would name first, and its feature for each.
Wishes = tuple[str, dict[str, str]]

_EDGES: tuple[Edge, ...] = get_args(Edge)


class Reconnoitre(Step):
    """The sides dice for the first objective, or for the choice of edge."""

    kind: Literal["reconnoitre"] = "reconnoitre"
    prize: Literal["objectives", "edge"]

    def run(self, play: Play) -> None:
        battle = play.state
        best = [max(u.quality for u in battle.units if u.side == side) for side in (0, 1)]
        winner, rolls = dice_off(best, play.dice())
        objectives = self.prize == "objectives"
        prize = "the first pick of objectives" if objectives else "the choice of edge"
        play.tell("dice-off", f"{battle.sides[winner].name} wins {prize}, {rolls}.", side=winner)
        play.then(NameObjectives(first=winner) if objectives else ChooseEdge(side=winner))


class NameObjectives(Ask[Wishes]):
    """Each side says what it would pick in each quadrant, and the referee takes turns for them."""

    kind: Literal["name-objectives"] = "name-objectives"
    first: int
    shortcuts = {"pass": {}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [0, 1]

    def waits(self, public: Battle, side: int) -> bool:
        return True

    def prompt(self, view: Battle, side: int) -> str:
        intro = (
            "Each quadrant gets one objective, which some missions need. Say what you would pick "
            "in each. The sides then take turns, so two of your picks will stand."
        )
        return "\n".join([intro, *extras.secrets(view, side)])

    def menu(self, form: Form, view: Battle, side: int) -> Wishes:
        wishes = {}
        for quadrant, names in posting.landmarks(view).items():
            question = Question(quadrant, quadrant.capitalize(), "Which feature?", preset=True)
            wishes[quadrant] = form.one(question, [Option(name, name, name) for name in names])
        question = Question("first", "First pick", "Which quadrant matters most?", preset=True)
        first = form.one(question, [Option(q, q.capitalize(), q) for q in wishes])
        form.say(f"You pick {listed(wishes.values())}, starting with {wishes[first]}.")
        return first, wishes

    def apply(self, play: Play, orders: Mapping[int, Wishes]) -> None:
        left, named = list(orders[0][1]), []
        for side in cycle((self.first, 1 - self.first)):
            if not left:
                break
            first, wishes = orders[side]
            quadrant = first if first in left else left[0]
            left.remove(quadrant)
            named.append(wishes[quadrant])
        sites = (Landmark(kind="landmark", name=n, points=0, within=missions.AT) for n in named)
        play.state.objectives = tuple(sites)
        play.tell("objectives", f"The objectives are {listed(map(strong, named))}.")


class SuggestHotSpots(Step):
    """The referee spreads the Hot Spots over the table, for the insurgents to move."""

    kind: Literal["suggest-hot-spots"] = "suggest-hot-spots"

    def run(self, play: Play) -> None:
        battle = play.state
        choices = [*posting.hideouts(battle).values(), *posting.lattice(battle)]
        points = posting.spread(choices, HOT_SPOTS, 1.5 * HOT_SPOT_GAP)
        if battle.uprising:
            battle.uprising.hot_spots = [HotSpot(number=n, at=at) for n, at in enumerate(points, 1)]
        play.then(PlaceHotSpots())


class PlaceHotSpots(Ask[Sequence[HotSpot]]):
    """The insurgents put their Hot Spots where they like, no two within 6"."""

    kind: Literal["place-hot-spots"] = "place-hot-spots"
    shortcuts = {"pass": {}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [public.uprising.side] if public.uprising else []

    def prompt(self, view: Battle, side: int) -> str:
        return "Place the Hot Spots at which your reinforcements come on. Everyone will see them."

    def menu(self, form: Form, view: Battle, side: int) -> Sequence[HotSpot]:
        placed: list[HotSpot] = []
        for spot in view.uprising.hot_spots if view.uprising else ():
            with form.group(str(spot.number), spot.label):
                at = _ask_hot_spot(form, view, spot, placed)
            placed.append(HotSpot(number=spot.number, at=at))
            moved = [Arrow(kind="plan", side=side, points=(spot.at, at))] if at != spot.at else []
            form.say(f"{spot.label} at {places.describe(view.table, at)}.", *moved)
        return placed

    def apply(self, play: Play, orders: Mapping[int, Sequence[HotSpot]]) -> None:
        battle = play.state
        for spots in orders.values():
            if battle.uprising:
                battle.uprising.hot_spots = list(spots)
            where = listed(places.describe(battle.table, spot.at) for spot in spots)
            play.tell("hot-spots", f"The Hot Spots are at {where}.")


class ChooseEdge(Ask[Edge]):
    """A side picks its edge, which gives the enemy the opposite one, and both their zones."""

    kind: Literal["choose-edge"] = "choose-edge"
    side: int
    shortcuts = {"pass": {}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [self.side]

    def prompt(self, view: Battle, side: int) -> str:
        return "\n".join(["Choose your edge of the table.", *extras.secrets(view, side)])

    def menu(self, form: Form, view: Battle, side: int) -> Edge:
        question = Question("to", "Edge", "Which edge?", view.sides[side].edge, preset=True)
        edge = form.one(question, [Option(edge, edge.capitalize(), edge) for edge in _EDGES])
        form.say(f"You take the {edge} edge.")
        return edge

    def apply(self, play: Play, orders: Mapping[int, Edge]) -> None:
        battle, index = play.state, _EDGES.index(orders[self.side])
        battle.sides[self.side].edge = _EDGES[index]
        battle.sides[1 - self.side].edge = _EDGES[index - 2]
        for side, force in enumerate(battle.sides):
            force.zone = missions.zone(battle.table, force.edge, force.mission)
            units = [unit for unit in battle.units if unit.side == side]
            # The places in cover come first, and those who hide have most need of them.
            afoot = sorted((u for u in units if not (u.aboard or u.entry)), key=_in_view)
            posts = posting.posts(battle, side, box(force.zone), len(afoot))
            for unit, post in zip(afoot, posts, strict=True):
                unit.post = post
                unit.hidden &= posting.can_hide(battle, unit, post)
            for unit in units:
                recruiting.face_the_enemy(battle, unit)
        edges = (f"{force.name} has the {strong(force.edge)} edge" for force in battle.sides)
        play.tell("edges", f"{listed(edges)}.")


def _in_view(unit: Unit) -> bool:
    return not unit.hidden


def _ask_hot_spot(form: Form, view: Battle, spot: HotSpot, placed: Sequence[HotSpot]) -> Point:
    table, room = view.table, view.ground.standing_room

    def crowded(at: Point) -> HotSpot | None:
        return next((o for o in placed if math.dist(o.at, at) < HOT_SPOT_GAP - SLACK), None)

    def read(text: str) -> Option[Point]:
        at = places.read(text, table, spot.at, room, spot.at)[-1]
        if other := crowded(at):
            fix = f'Keep them {HOT_SPOT_GAP:g}" apart.'
            raise Refused(f"{quoted(text)} is too near {other.label}.", fix)
        if not posting.is_passable(view, at):
            raise Refused(f"No one can stand at {quoted(text)}.", "Choose another place.")
        return Option(text, places.describe(table, at), at)

    found = {"suggested": spot.at, **posting.hideouts(view)}
    found |= {grid.reference(at): at for at in posting.lattice(view)}
    options = [
        Option(key, places.describe(table, at), at) for key, at in found.items() if not crowded(at)
    ]
    question = Question("to", "Place", "Where is it?", preset=True)
    return form.place(question, options, read, "a square (M14) or a feature (Mill)")
