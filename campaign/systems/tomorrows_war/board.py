"""A view of a battle, as a scene to be drawn."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial

from campaign.kit import board, plans
from campaign.referee.layout import box
from campaign.referee.scene import (
    Arrow,
    Banner,
    Circle,
    Hull,
    Marker,
    Outline,
    Overlay,
    Pip,
    Scene,
    Token,
    Wreck,
)
from campaign.systems.tomorrows_war import vehicles, wording
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.objectives import Escort, Exit, Hold, Site, Task
from campaign.systems.tomorrows_war.rules import sight, speed, standing, victory
from campaign.systems.tomorrows_war.rules.movement import RAPID, Reach
from campaign.systems.tomorrows_war.unit_cards import status
from campaign.text import counted, inches

_OUTLINES: Mapping[vehicles.Mobility, Outline] = {
    "wheeled": "wheeled",
    "tracked": "tracked",
    "fixed": "tracked",
    "walker": "walker",
    "vtol": "aircraft",
    "dropship": "aircraft",
}
_PHASES = {"set-up": "Set-up", "end": "End Phase", "over": "Battle over"}


def scene(view: Battle, side: int | None) -> Scene:
    """Return the whole table."""
    deploying = [u.imagined(u.post) for u in view.units if u.post and _to_deploy(u)]
    zone = view.sides[side].zone if side is not None and deploying else None
    length = f"{max(5, view.turn)} to 8" if view.variable_length and view.turn < 8 else view.turns
    turn = f"Turn {view.turn} of {length}" if view.turn else ""
    return Scene(
        title=view.title,
        caption="  ·  ".join(filter(None, [turn, _PHASES.get(view.phase)])),
        table=view.table,
        sides=tuple(_banner(view, index) for index in (0, 1)),
        tokens=tuple(_token(view, unit) for unit in (*view.on_table, *deploying)),
        markers=tuple(dict.fromkeys(_markers(view))),
        arrows=(*_planned(view), *_declared(view)),
        overlays=(Overlay("zone", box(zone), "Your zone"),) if zone else (),
        wrecks=tuple(
            Wreck(w.name, w.side, w.at, w.radius, _outline(w.hull, w.facing), w.state)
            for w in view.wrecks
            if w.position
        ),
        circles=tuple(_circles(view)),
        burning=tuple(name for name, structure in view.structures.items() if structure.burning),
    )


def close_up(view: Battle, side: int | None, unit_id: str) -> Scene:
    """Return the table around a unit, with its reach and what it cannot see."""
    whole, unit = scene(view, side), view.unit(unit_id)
    if unit.position is None:
        return whole
    move = max(RAPID, min(2 * RAPID, speed.speeds(unit).rapid))
    sees = partial(sight.sees_points, view.ground, unit)
    return board.close_up(whole, unit_id, move, reach(view, unit_id), sees)


def reach(view: Battle, unit_id: str) -> tuple[Overlay, ...]:
    """Return the ground to which a unit could move, and to which it could run."""
    unit = view.unit(unit_id)
    if unit.position is None:
        return ()
    tactical, rapid = speed.speeds(unit)
    if not tactical:
        return ()
    walk, *run = (router.reach() for router in Reach(view, unit).routers)
    runs = (Overlay("run", area - walk, f"Run {inches(rapid)}") for area in run)
    return (*runs, Overlay("walk", walk, f"Move {inches(tactical)}"))


def _to_deploy(unit: Unit) -> bool:
    return unit.position is None and not unit.arrives


def _banner(view: Battle, index: int) -> Banner:
    side = view.sides[index]
    holds = view.initiative == index and view.phase in ("start", "action", "end")
    uncounted = view.scored_by == "missions" and view.phase != "over"
    notes = ["" if uncounted else counted(side.score, "point"), "initiative" * holds]
    return Banner(side.name, ", ".join(filter(None, notes)))


def _token(view: Battle, unit: Unit) -> Token:
    its_phase = view.phase in ("action", "end") and unit.side == view.active
    acting = view.chain is not None and view.chain.action.unit == unit.id
    done = its_phase and not acting and standing.cannot_activate(view, unit) is not None
    return Token(
        label=unit.id,
        name=unit.name,
        side=unit.side,
        at=unit.at,
        radius=unit.radius,
        pips=tuple(map(_pip, unit.figures)),
        status=tuple(status(unit)),
        spent=unit.wiped_out or (done and bool(unit.fighters) and not unit.turn.overwatch),
        hidden=unit.hidden,
        active=acting,
        hull=_outline(unit.hull, unit.facing, view.passengers(unit)) if unit.hull else None,
    )


def _outline(hull: vehicles.Hull, facing: float, passengers: Sequence[Unit] = ()) -> Hull:
    outline = "gun" if hull.size == "gun" else _OUTLINES.get(hull.mobility, "hover")
    return Hull(outline, facing, bool(hull.weapons), tuple(unit.id for unit in passengers))


def _circles(view: Battle) -> Iterator[Circle]:
    """Yield the smoke, the blasts of this turn, and the strikes that are on their way."""
    yield from (Circle("smoke", cloud.at, cloud.radius, "Smoke") for cloud in view.clouds)
    yield from (Circle("blast", c.at, c.radius, c.name) for c in view.craters if c.radius)
    for backing in (side.backing for side in view.sides):
        for strike in backing.inbound:
            blast = backing.support[strike.support].blast
            name = f"{blast.name}, next turn"
            yield from (Circle("blast", at, blast.radius or 2, name) for at in strike.points)


def _pip(figure: Figure) -> Pip:
    if figure.dependent or figure.role == "supporter":
        return "dependent"
    if figure.down:
        return "down"
    return "fit" if figure.wound == "none" else "light" if figure.wound == "light" else "serious"


def _markers(view: Battle) -> Iterator[Marker]:
    for goal in view.objectives:
        if isinstance(goal, Task):
            yield _task(view, goal)
        elif isinstance(goal, Site):
            holder = victory.holder(view, goal) if isinstance(goal, Hold) else None
            yield Marker("objective", goal.centre(view.table), goal.name if goal.at else "", holder)
        elif isinstance(goal, Exit | Escort):
            owner, *both = victory.scorers(view, goal)
            for edge in [goal.edge] if isinstance(goal, Exit) else goal.edges:
                yield Marker("exit", view.table.middle(edge), "Exit", None if both else owner)
    for index, side in enumerate(view.sides):
        yield from (Marker("aid", post.at, post.name, index) for post in side.aid_posts)
    if uprising := view.uprising:
        for spot in uprising.hot_spots:
            yield Marker("entry", spot.at, "Hot Spot", uprising.side, str(spot.number))
    yield from (Marker("crowd", m.at, m.name, m.steered_by, radius=m.radius) for m in view.mobs)


def _task(view: Battle, task: Task) -> Marker:
    """Mark a task with the turns that each side has spent on it, or with who has finished it."""
    owner = next((i for i, side in enumerate(view.sides) if task.title in side.finished), None)
    spent = (view.sides[side].work.get(task.title, 0) for side in victory.scorers(view, task))
    progress = ", ".join(f"{turns}/{task.turns}" for turns in spent) if owner is None else "done"
    return Marker("objective", task.centre(view.table), f"{task.job} {progress}", owner)


def _planned(view: Battle) -> Iterator[Arrow]:
    """Yield the viewer's own plan."""
    for side in view.sides:
        yield from plans.arrows(side.plan.orders)


def _declared(view: Battle) -> Iterator[Arrow]:
    """Yield the moves and the shot that have been declared but not yet made."""
    chain = view.chain
    actor = chain and view.find(chain.action.unit)
    if not chain or not actor:
        return
    yield from wording.plan(actor, chain.path)
    muzzle = chain.path[0 if chain.action.fires_first else -1]
    for target in filter(None, map(view.find, chain.unengaged)):
        yield Arrow(kind="fire", side=actor.side, points=(muzzle, target.at))
    for reaction in chain.reactions:
        reactor = view.find(reaction.unit)
        if reactor and reaction.path[:1] == (reactor.at,):
            yield from wording.plan(reactor, reaction.path)
