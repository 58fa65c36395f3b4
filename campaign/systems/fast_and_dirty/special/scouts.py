"""Scouts, who go ahead of a squad to find hidden markers and to spot for artillery."""

import math
from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, Literal

from campaign.kit.actions import first_of
from campaign.kit.objectives import Site
from campaign.kit.tactics import Candidate
from campaign.referee.menu import Form, Option, Question
from campaign.referee.scene import Scene
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Setting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule, trait
from campaign.systems.fast_and_dirty.menus.sketch import Action, Asking, Sketch
from campaign.systems.fast_and_dirty.orders import Activation, Deed
from campaign.systems.fast_and_dirty.rules import movement, quality
from campaign.systems.fast_and_dirty.special import hiding, pointing
from campaign.systems.fast_and_dirty.special.artillery import TIMING
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.table.paths import SLACK
from campaign.text import inches, listed

_RECON = "Recon"


def _reach(battle: Battle, unit: Unit, scouts: int) -> float:
    """One scout goes three times his squad's coherency, and each of a pair twice."""
    return quality.coherency(Case(battle, unit)) * (3 if scouts == 1 else 2)


class Scout(Deed):
    """A squad puts out its scouts."""

    kind: Literal["scout"] = "scout"
    bold: ClassVar[bool] = True

    posts: tuple[Point, ...]

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        if unit := battle.able(self.unit):
            unit.scouts = self.posts
            where = listed(places.describe(battle.table, at) for at in self.posts)
            play.tell("scout", f"{unit.label} scouts ahead, to {where}.", unit=unit.id)
            points.LOOK_ROUND(play, Setting(battle))


def _posts(view: Battle, unit: Unit, far: float) -> list[Option[Point | None]]:
    markers = (m for m in view.hidden_markers if m.side != unit.side)
    nearest = sorted(markers, key=lambda marker: math.dist(marker.at, unit.at))[:4]
    goals = {f"Toward marker {marker.label}": marker.at for marker in nearest}
    goals |= {
        f"Toward {g.name}": g.centre(view.table) for g in view.objectives if isinstance(g, Site)
    }
    goals |= {way.capitalize(): grid.heading(unit.at, at, far) for way, at in grid.COMPASS.items()}
    posts = {name: pointing.toward(unit.at, goal, far) for name, goal in goals.items()}
    return [
        Option(name, name, at, places.describe(view.table, at))
        for name, at in posts.items()
        if view.ground.bears(at, unit.gait)
    ]


def _ask(form: Form, sketch: Sketch) -> Sketch:
    view, unit = sketch.view, sketch.unit
    pair = (
        view.has(unit, _RECON) and len(unit.fit) > 2 and _posts(view, unit, _reach(view, unit, 2))
    )
    counts = [Option("1", "One", 1), *[Option("2", "Two, less far", 2)] * bool(pair)]
    count = form.one(Question("scouts", "Scouts", "How many?", preset=True), counts)
    far = _reach(view, unit, count)

    def objection(at: Point) -> str:
        return first_of(
            (math.dist(unit.at, at) > far + SLACK, f"is over {inches(far)} away"),
            (not view.ground.bears(at, unit.gait), "is impassable"),
        )

    questions = [
        Question("scout", "Scout", "Where does he go?"),
        Question("scout2", "Second scout", "Where does the other go?"),
    ]
    asked = (
        pointing.ask_point(form, q, view, unit, _posts(view, unit, far), objection)
        for q in questions[:count]
    )
    posts = tuple(filter(None, asked))
    form.say(
        f"{unit.label} scouts ahead, to {listed(places.describe(view.table, at) for at in posts)}."
    )
    scouting = sketch.after(Scout(unit=unit.id, posts=posts), scouts=posts)
    return replace(scouting, expectant=any(m.side != unit.side for m in view.hidden_markers))


def _cannot(sketch: Sketch) -> str:
    view, unit = sketch.view, sketch.unit
    return (
        first_of((unit.team or len(unit.fit) < 2, "has no one to spare"))
        or movement.stuck(view, unit)
        or "has nowhere to scout" * (not _posts(view, unit, _reach(view, unit, 1)))
    )


def _recall(play: Play[Battle], case: Activation) -> None:
    case.unit.scouts = ()


def _recalled(asking: Asking, sketch: Sketch) -> Sketch:
    return sketch.after(scouts=()) if sketch.unit.scouts else sketch


def _drawn(case: Setting, scene: Scene) -> Scene:
    signs = ((at, f"{u.id}s", "scout", u.side) for u in case.battle.on_table for at in u.scouts)
    return pointing.signed(scene, signs)


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    view, unit = prospect.battle, prospect.unit
    markers = [marker for marker in view.hidden_markers if marker.side != unit.side]
    if not (markers and unit.position) or unit.vehicle:
        return
    for post in _posts(view, unit, _reach(view, unit, 1)):
        if post.value and (found := sum(hiding.in_view(view, post.value, m.at) for m in markers)):
            worth = prospect.standing(unit) + 0.4 * found + max(0, prospect.best_shot(unit)[0])
            yield Candidate(worth, {"action": "scout", "scout": post.key})


_SCOUT = Action("scout", "Scout", "One man goes ahead to look", _cannot, _ask)
RULES = (
    rule(
        "Scouts",
        points.DUTIES.gives(lambda case: [_SCOUT] * (not case.unit.vehicle)),
        points.PRELUDE.change(_recalled),
        points.ACTIVATES.does(_recall),
        points.BUSY.add(lambda case: len(case.unit.scouts)),
        points.SCENE.change(_drawn),
        points.IDEAS.gives(_ideas),
        when=lambda battle: battle.options.scouts,
    ),
    trait(
        _RECON,
        'Its coherency is 1" more. One of its dice succeeds when it tests the timing of a strike, '
        "and it can send out two scouts, to twice its coherency.",
        points.COHERENCY.change(lambda case, inches: inches + 1),
        points.SURE_DICE.add(1, lambda trial: trial.purpose == TIMING),
    ),
)
