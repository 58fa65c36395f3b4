"""A view of a battle, as a scene to be drawn."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace

import shapely

from campaign.kit import cards, plans, scoring, victory
from campaign.kit.battle import OVER, SET_UP, AnyBattle
from campaign.kit.deploying import to_deploy
from campaign.kit.objectives import Exit, Hold, Site
from campaign.kit.pieces import Piece
from campaign.referee.layout import box
from campaign.referee.scene import Banner, Circle, Hull, Marker, Overlay, Scene, Token, Wreck
from campaign.table import regions
from campaign.table.grid import Point
from campaign.table.survey import Flags, Floats
from campaign.text import counted


def scene(view: AnyBattle, side: int | None, phase: str) -> Scene:
    """Return the whole table, with the phase as it is to be named."""
    deploying = [u.imagined(u.post) for u in view.units if view.phase == SET_UP and to_deploy(u)]
    zone = view.sides[side].zone if side is not None and deploying else None
    turn = f"Turn {view.turn} of {view.turns}" if view.turn else ""
    scored = bool(view.objectives)
    return Scene(
        title=view.title,
        caption="  ·  ".join(filter(None, [turn, phase])),
        table=view.table,
        sides=tuple(Banner(s.name, counted(s.score, "point") * scored) for s in view.sides),
        tokens=tuple(_token(view, unit) for unit in (*view.on_table, *deploying)),
        markers=tuple(dict.fromkeys(_markers(view))),
        arrows=tuple(
            arrow
            for force in view.sides
            if view.phase != OVER and force.plan.status == "drafting"
            for arrow in plans.arrows(force.plan.orders)
        ),
        overlays=(Overlay("zone", box(zone), "Your zone"),) if zone else (),
        wrecks=tuple(
            Wreck(u.name, u.side, u.wreck, u.radius, Hull(u.outline, u.facing), "wrecked")
            for u in view.units
            if u.wreck and u.outline
        ),
        circles=tuple(Circle("blast", b.at, b.radius, b.name) for b in view.blasts),
    )


def close_up(
    whole: Scene,
    unit_id: str,
    move: float,
    reach: Sequence[Overlay],
    sees: Callable[[Floats], Flags],
) -> Scene:
    """Return a move's worth of table around a unit, with its reach and what it cannot see."""
    token = next(token for token in whole.tokens if token.label == unit_id)
    west, east = _span(token.at[0], whole.table.width, move)
    north, south = _span(token.at[1], whole.table.depth, move)
    unseen = regions.where(shapely.box(west, north, east, south), lambda points: ~sees(points))
    return replace(
        whole,
        title=f"{token.label} {token.name}",
        tokens=tuple(replace(other, active=other is token) for other in whole.tokens),
        overlays=(*reach, Overlay("unseen", unseen, "Out of its sight")),
        window=(west, north, east, south),
    )


def _span(centre: float, size: int, move: float) -> tuple[int, int]:
    length = min(size, 2 * math.ceil(move) + 4)
    start = max(0, min(size - length, round(centre - length / 2)))
    return start, start + length


def _token(view: AnyBattle, unit: Piece) -> Token:
    aboard = tuple(passenger.id for passenger in view.passengers(unit))
    return Token(
        label=unit.id,
        name=unit.name,
        side=unit.side,
        at=unit.at,
        radius=unit.radius,
        pips=tuple(figure.pip for figure in unit.figures if figure.alive),
        status=cards.status(unit),
        spent=unit.spent and view.phase != OVER,
        hidden=unit.hidden,
        hull=Hull(unit.outline, unit.facing, passengers=aboard) if unit.outline else None,
    )


def _markers(view: AnyBattle) -> Iterator[Marker]:
    for goal in view.objectives:
        if isinstance(goal, Site):
            holder = scoring.holder(view, goal) if isinstance(goal, Hold) else None
            at: Point = goal.centre(view.table)
            yield Marker("objective", at, goal.name if goal.at else "", holder)
        elif isinstance(goal, Exit):
            owner, *both = victory.scorers(view, goal)
            yield Marker("exit", view.table.middle(goal.edge), "Exit", None if both else owner)
