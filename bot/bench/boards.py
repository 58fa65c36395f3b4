"""How long boards take to draw, and how much memory their terrain keeps."""

import io
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, cycle, islice, product, zip_longest
from random import Random
from statistics import mean

from PIL import Image

from bot.draw import packing
from bot.draw.alt_text import alt_text
from bot.draw.board import draw_board
from bot.draw.cache import LAYERS, MEGABYTE
from campaign import registry
from campaign.players.simulation import play_out
from campaign.referee.layout import FeatureSpec, TableSpec
from campaign.referee.scenario import Scenario
from campaign.referee.scene import Arrow, Banner, Pip, Scene, Token
from campaign.table.generator import THEMES, generate
from campaign.table.grid import Point
from campaign.table.terrain import Feature, Table

#: Which decisions of each game are drawn, and how often a panel shows where a unit can go.
_MID_GAME, _REACH_EVERY = (12, 22), 4
_SAVES = 5
_TABLES = 6
_FIT: tuple[Pip, ...] = ("fit",)
_SIDES = (Banner("Rangers", "1 point, initiative"), Banner("Border Guard", "2 points"))


def measure() -> Iterator[str]:
    """Yield the processor time of a board and its alt text. No scene is drawn twice."""
    games = [list(_played(scenario)) for scenario in registry.shipped_scenarios().values()]
    for game in games:
        _drawn(game.pop(0))
    in_turn = [scene for scene in chain(*zip_longest(*games)) if scene]
    yield f"Boards of the shipped scenarios, with {packing.LIBRARY}: {_compared(in_turn)}"

    table = _generated(0, 48)
    first, *rest = _skirmish(table.model_copy(update={"features": table.features[:30]}), 24, 30)
    _drawn(first)
    yield f'Boards of a 48" table with 30 features and 24 units: {_compared(rest)}'
    yield _new_tables()
    yield from _scaling()


def _compared(scenes: Sequence[Scene]) -> str:
    """Time boards, with Pillow's default save of some of them in between."""
    ours, in_colour, in_palette, largest = [], [], [], 0
    for index, scene in enumerate(scenes):
        milliseconds, png = _drawn(scene)
        ours.append(milliseconds)
        largest = max(largest, len(png))
        if index % max(len(scenes) // _SAVES, 1) == 0:
            picture = Image.open(io.BytesIO(png))
            in_colour.append(_timed(partial(picture.convert("RGB").save, io.BytesIO(), "PNG")))
            in_palette.append(_timed(partial(picture.save, io.BytesIO(), "PNG")))
    shaded = [each for each, scene in zip(ours, scenes, strict=True) if scene.overlays]
    reach = f" ({mean(shaded):.1f} ms with overlays)" if shaded else ""
    return (
        f"{mean(ours):.1f} ms{reach}, at most {largest / 1000:.0f} KB. Pillow takes "
        f"{mean(in_colour):.0f} ms just to save one as RGB, "
        f"or {mean(in_palette):.0f} ms in its palette."
    )


def _new_tables() -> str:
    tables = [_generated(seed, (36, 48)[seed % 2]) for seed in range(1, _TABLES + 1)]
    before = LAYERS.size
    first = mean(_drawn(_skirmish(table, 8, 1)[0])[0] for table in tables)
    each = max(LAYERS.size - before, 1) / _TABLES
    return (
        f"The first board of a generated table: {first:.0f} ms. It keeps {each / 1000:.0f} KB, "
        f"so {LAYERS.capacity / each:.0f} tables fit in {LAYERS.capacity // MEGABYTE} MB."
    )


def _scaling() -> Iterator[str]:
    features = _sprawl(500)
    few, many = (Table(width=144, depth=144, features=features[::step]) for step in (10, 1))
    first_few, base = _first_and_later(few, 20)
    _, more_units = _first_and_later(few, 200)
    first_largest, largest = _first_and_later(many, 200)
    _, more_terrain = _first_and_later(many, 20)
    yield (
        f'A 144" table with 20 units and 50 features: {base:.0f} ms, '
        f"and {first_few:.0f} ms at first. "
        f"Ten times the units takes {more_units / base:.1f} times as long, "
        f"and ten times the terrain {more_terrain / base:.1f}."
    )
    yield f"With 200 units and 500 features: {largest:.0f} ms, and {first_largest:.0f} ms at first."


def _first_and_later(table: Table, units: int) -> tuple[float, float]:
    first, *later = (_drawn(scene)[0] for scene in _skirmish(table, units, 3))
    return first, mean(later)


def _drawn(scene: Scene) -> tuple[float, bytes]:
    start = time.process_time()
    png = draw_board(scene)
    alt_text(scene)
    return 1000 * (time.process_time() - start), png


def _timed(job: Callable[[], object]) -> float:
    start = time.process_time()
    job()
    return 1000 * (time.process_time() - start)


def _played(scenario: Scenario) -> Iterator[Scene]:
    """Yield the boards of some orders: public ones, and panels with a unit picked out."""
    moves = islice(play_out(scenario, "bench", ["random", "random"]), *_MID_GAME)
    for number, move in enumerate(moves):
        arrows = [arrow for event in move.events for arrow in event.arrows]
        yield move.referee.view().scene(arrows)
        view = move.referee.view(move.side)
        tokens = view.scene().tokens
        if own := [token.label for token in tokens if token.side == move.side and token.pips]:
            unit = own[number % len(own)]
            overlays = () if number % _REACH_EVERY else view.close_up(unit).overlays
            reach = tuple(overlay for overlay in overlays if overlay.kind != "unseen")
            yield replace(view.scene(arrows, unit), overlays=reach)


def _generated(seed: int, side: int) -> Table:
    features = generate(list(THEMES)[seed % len(THEMES)], seed, side, side).features
    spec = {"width": side, "depth": side, "features": features}
    return TableSpec[FeatureSpec].model_validate(spec).table()


def _sprawl(count: int) -> tuple[Feature, ...]:
    """Return features for the largest table: those of a small one, again and again."""
    tile = _generated(1, 36).features
    corners = product(range(0, 109, 27), repeat=2)
    copies = ((feature, corner) for corner in corners for feature in tile)
    return tuple(
        feature.model_copy(update={"points": tuple((x + dx, y + dy) for x, y in feature.points)})
        for feature, (dx, dy) in islice(cycle(copies), count)
    )


def _skirmish(table: Table, units: int, orders: int) -> list[Scene]:
    """Return the scenes of a made-up fight. In each, one unit has moved and been fired on."""
    chance = Random(0)

    def near(point: Point, reach: float) -> Point:
        x, y = (
            chance.uniform(max(at - reach, 1), min(at + reach, side - 1))
            for at, side in zip(point, (table.width, table.depth), strict=True)
        )
        return (x, y)

    tokens = [
        Token(str(n + 1), "Team", n % 2, near((0, 0), 144), 1, _FIT * (3 + n % 4))
        for n in range(units)
    ]
    tokens[::4] = [replace(token, status=("Pinned",)) for token in tokens[::4]]
    scenes = []
    for order in range(orders):
        mover, firer = tokens[order % units], tokens[order % units - 1]
        tokens[order % units] = moved = replace(mover, at=near(mover.at, 6))
        arrows = (
            Arrow(kind="move", side=mover.side, points=(mover.at, moved.at), label='6"'),
            Arrow(kind="fire", side=firer.side, points=(firer.at, moved.at), label="1 hit"),
        )
        caption = f"Turn {1 + order // units} of 6  ·  {_SIDES[firer.side].name} to act"
        scenes.append(Scene("Skirmish", caption, table, _SIDES, tuple(tokens), arrows=arrows))
    return scenes
