"""Scenes to draw: a battle over every kind of terrain, a crush, and random jumbles."""

import math
import random
from dataclasses import replace
from typing import get_args

import shapely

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
from campaign.table.terrain import Feature, Kind, Table

KINDS = get_args(Kind)
OUTLINES = get_args(Outline)
SIDES = (Banner("Rangers", "3 VP · initiative"), Banner("Border Guard", "2 VP"))


def blob(name, kind, x, y, radius, **more):
    turns = [math.tau * n / 20 for n in range(20)]
    reach = [radius * (1 + 0.12 * math.sin(3 * turn + x)) for turn in turns]
    points = [
        (x + r * math.cos(t), y + 0.85 * r * math.sin(t)) for t, r in zip(turns, reach, strict=True)
    ]
    return Feature(name=name, kind=kind, points=points, **more)


def block(name, kind, x, y, width, depth, **more):
    points = [(x, y), (x + width, y), (x + width, y + depth), (x, y + depth)]
    return Feature(name=name, kind=kind, points=points, **more)


def line(name, kind, width, *points, **more):
    return Feature(name=name, kind=kind, points=points, width=width, **more)


def unit(label, side, x, y, pips=("fit",) * 4, radius=1, name="Team", **more):
    return Token(str(label), name, side, (x, y), radius, tuple(pips), **more)


def vehicle(label, side, x, y, outline="tracked", facing=0, armed=True, carries=(), **more):
    usual = {"pips": ("fit",) * 3, "radius": 1 if outline == "gun" else 1.25, "name": "Tank"}
    return unit(label, side, x, y, hull=Hull(outline, facing, armed, carries), **usual | more)


def wreck(name, side, x, y, state="wrecked", outline="tracked", facing=0):
    return Wreck(name, side, (x, y), 1.25, Hull(outline, facing), state)


def scene(*features, width=36, depth=36, **more):
    table = Table(width=width, depth=depth, features=features)
    return Scene("Mill Crossing", "Turn 3 of 6 · Rangers to act", table, SIDES, **more)


VALLEY = (
    blob("Hill 40", "hill", 29, 6, 6, level=1),
    blob("The Knoll", "hill", 30, 5, 3, level=2),
    blob("Pine Wood", "dense-woods", 5, 6, 4.2),
    blob("Copse", "woods", 5, 30, 3.6),
    blob("Orchard", "light-woods", 31, 32, 4),
    blob("Scree", "rough", 33, 14, 2.6),
    blob("Brambles", "foliage", 10, 12, 1.8),
    block("Barley Field", "field", 1, 14, 7, 5),
    line("The Bluff", "cliff", 0.8, (23, 9), (26, 11.4), (30, 11.6)),
    line("River Aln", "river", 2.2, (-2, 22), (6, 21), (12, 22.5), (18, 24.5), (27, 24), (38, 27)),
    line("Mill Race", "stream", 0.9, (10, 22), (10, 17), (11.5, 15)),
    line("High Road", "road", 1.8, (19, -2), (18.4, 10), (19.4, 20), (19, 28), (17, 38)),
    line("Farm Lane", "road", 1.2, (19.2, 18), (27, 17.5), (38, 18)),
    line("Stone Bridge", "bridge", 2.2, (19.3, 22.4), (19.1, 26.6)),
    block("Cattle Ford", "ford", 3, 20, 2.5, 2.8),
    line("Paddock", "fence", 0.2, (22, 35), (22, 31), (25.5, 31)),
    line("Long Wall", "wall", 0.3, (10, 28), (16, 28)),
    line("South Wall", "wall", 0.3, (21.5, 28), (21.5, 27), (26, 27)),
    line("Checkpoint", "sandbags", 0.4, (21, 21.5), (23, 22), (25, 21)),
    line("Yard Wall", "high-wall", 0.4, (11, 2), (11, 9), (16, 9), height=1),
    line("Old Trench", "trench", 1, (8, 34.5), (10, 33.5), (12, 35)),
    block("Chapel", "building", 12.5, 3, 3.5, 4, height=1),
    block("Mill", "building", 12, 12, 4.5, 4, height=2),
    block("Depot", "building", 22, 12.5, 5.5, 3.5, height=1),
    block("Pillbox", "bunker", 29, 20, 3, 2.5, height=1),
    block("Barn", "rubble", 6.5, 24, 3.5, 2.4),
)


def battle(**changes):
    tokens = (
        unit(1, 0, 13.5, 29.5, ["fit", "fit", "light", "down"], name="Alpha", active=True),
        unit(2, 0, 23.5, 28.5, name="Bravo", status=("Overwatch",)),
        unit(3, 0, 5.5, 31.5, name="Charlie", spent=True),
        unit(4, 0, 31.5, 30.5, ["fit"], radius=0.5, name="Sniper", hidden=True),
        unit(11, 1, 14.5, 14.5, ["fit"] * 3 + ["down", "serious"], status=("Pinned",)),
        unit(12, 1, 30.5, 5.5, ["fit"] * 9 + ["dependent"] * 2, name="Reserve"),
        unit(13, 1, 23.5, 20.5, spent=True),
    )
    markers = (
        Marker("objective", (24.5, 14.5)),
        Marker("objective", (14.5, 14.5), side=1),
        Marker("aid", (20.5, 34.5), side=0),
        Marker("exit", (19, 0.5), "North exit", side=0),
    )
    arrows = (
        Arrow(kind="move", side=0, points=[(15.5, 35.5), (15.5, 33), (13.5, 29.5)], label='7"'),
        Arrow(kind="fire", side=1, points=[(14.5, 14.5), (13.5, 29.5)], label="1 hit"),
        Arrow(kind="fire", side=0, points=[(13.5, 29.5), (14.5, 14.5)], label="2 hits"),
    )
    return replace(scene(*VALLEY, tokens=tokens, markers=markers, arrows=arrows), **changes)


def crush(width=48, depth=36):
    """Twenty-four units with tags, many of them touching."""
    tokens = tuple(
        unit(
            n + 1,
            n // 12,
            8 + n % 12 // 3 * 8 + n % 3 * 2,
            (29 if n < 12 else 13) + n % 2 * 0.5 + n // 3 % 2 * 4,
            ["fit"] * (2 + n * 5 % 7) + ["down"] * (n % 3 == 0),
            status=[("Pinned",), (), ("Overwatch", "Shaken", "Low ammo"), ()][n % 4],
            spent=n % 5 == 0,
        )
        for n in range(24)
    )
    return battle(table=Table(width=width, depth=depth, features=VALLEY), tokens=tokens, arrows=())


HOT_SPOTS = tuple(
    Marker("entry", at, "Hot Spot", 1, str(number))
    for number, at in enumerate([(2.5, 1.5), (21.5, 4.5), (35.5, 21.5), (8.5, 18), (27.5, 14.5)], 1)
)
CROWDS = (
    Marker("crowd", (19.5, 19.5), "Market crowd", label="91", radius=1.25),
    Marker("crowd", (28.5, 28.5), "Mob", side=1, label="92", radius=1.25),
)


def uprising(**changes):
    """A dozen enemy units, some of sixteen figures, with their Hot Spots and two crowds."""
    places = [(5, 6), (14, 5), (14, 14), (17, 12), (24, 14), (27.5, 14.5)]
    places += [(30, 5), (24, 20), (30, 21), (4, 16), (21, 8), (23.5, 8.5)]
    enemies = tuple(
        unit(
            11 + n,
            1,
            *at,
            ["fit"] * (13, 5, 8, 3, 11, 6)[n % 6] + ["light", "down", "serious"] * (n % 2 == 0),
            radius=(1.5, 1)[n % 2],
            status=[("Pinned",), (), (), ("Shaken",), ()][n % 5],
            spent=n % 4 == 3,
        )
        for n, at in enumerate(places)
    )
    markers = (*HOT_SPOTS, *CROWDS, Marker("objective", (14.5, 14.5), side=1))
    return battle(**{"tokens": battle().tokens[:4] + enemies, "markers": markers, **changes})


def armour(**changes):
    """Every kind of vehicle among wrecks, smoke, blasts and fires."""
    tokens = (
        vehicle(1, 0, 19, 30, "tracked", 350, active=True),
        vehicle(2, 0, 12, 25.5, "hover", 45, carries=("5", "6"), name="Carrier"),
        vehicle(3, 0, 33, 24, "aircraft", 300, status=("Stunned",)),
        vehicle(4, 0, 4, 26, "wheeled", 90, armed=False, spent=True, name="Truck"),
        unit(7, 0, 24, 33),
        vehicle(11, 1, 19, 6, "tracked", 180, radius=2.5),
        vehicle(12, 1, 29, 4, "gun", 225),
        vehicle(13, 1, 7, 11, "walker", 135, hidden=True),
        vehicle(14, 1, 31, 17.5, "wheeled", 270),
        unit(15, 1, 5, 17),
    )
    contents = {
        "tokens": tokens,
        "wrecks": (
            wreck("Jeep", 0, 14, 33, "abandoned", "wheeled", 60),
            wreck("Lancer", 1, 19, 19, "wrecked", facing=200),
            wreck("Mule", 1, 14.5, 19.5, "burning", facing=100),
        ),
        "circles": (
            Circle("smoke", (4, 17), 3, "Grenades"),
            Circle("smoke", (35, 9), 4, "Shells"),
            Circle("blast", (24, 33), 4, "Mortars"),
        ),
        "burning": ("Depot", "Copse"),
        "markers": (),
        "arrows": (Arrow(kind="fire", side=0, points=[(19, 30), (31, 17.5)], label="1 hit"),),
    }
    return battle(**contents | changes)


def enlarged(small, factor):
    """The same battle on a table some times the size."""

    def moved(point):
        return (point[0] * factor, point[1] * factor)

    def stretched(thing):
        return thing.model_copy(update={"points": tuple(map(moved, thing.points))})

    table = Table(
        width=small.table.width * factor,
        depth=small.table.depth * factor,
        features=tuple(map(stretched, small.table.features)),
    )
    return replace(
        small,
        table=table,
        tokens=tuple(replace(token, at=moved(token.at)) for token in small.tokens),
        markers=tuple(replace(marker, at=moved(marker.at)) for marker in small.markers),
        arrows=tuple(map(stretched, small.arrows)),
    )


NAMES = ("Mill", "Old Pumping Station", "Hill 203", "Ёлки", "Café 🌲", "森", "W" * 60)
TAGS = ("Pinned", "Overwatch", "Shaken", "Low ammo")


def jumble(seed):
    """A table of any size with anything anywhere, some of it over the edge."""
    chance = random.Random(seed)
    width, depth = (chance.choice((12, 24, 36, 48, 72, 144)) for _ in range(2))

    def point():
        return (chance.randint(0, 2 * width) / 2, chance.randint(0, 2 * depth) / 2)

    def several(make, most):
        return tuple(make(n + 1) for n in range(chance.randint(0, most)))

    def feature(_):
        name, kind, size = chance.choice(NAMES), chance.choice(KINDS), chance.uniform(0.5, 6)
        heights = {"level": chance.randint(0, 3), "height": chance.randint(0, 3)}
        x, y = point()
        bends = [(x + chance.uniform(-9, 9), y + chance.uniform(-9, 9)) for _ in range(2)]
        return chance.choice(
            (
                blob(name, kind, x, y, size, **heights),
                block(name, kind, x, y, size, chance.uniform(0.5, 6), **heights),
                line(name, kind, size / 3, (x, y), *bends, **heights),
            )
        )

    def token(number):
        return unit(
            number,
            chance.randrange(2),
            *point(),
            pips=chance.choices(get_args(Pip), k=chance.randint(0, 13)),
            radius=chance.choice((0.5, 1, 1.5)),
            status=tuple(chance.sample(TAGS, chance.randint(0, 3))),
            **{state: chance.random() < 0.2 for state in ("spent", "hidden", "active")},
        )

    tokens = several(token, 24)

    def spot():
        return chance.choice(tokens).at if tokens and chance.random() < 0.5 else point()

    def marker(_):
        kind = chance.choice(("objective", "aid", "exit", "choice"))
        return Marker(kind, spot(), chance.choice(("", *NAMES)), chance.choice((None, 0, 1)))

    def arrow(number):
        kind = chance.choice(("move", "fire", "plan"))
        return Arrow(kind=kind, side=number % 2, points=[spot(), *several(bend, 2)], label="2 hits")

    def bend(_):
        return spot()

    def overlay(_):
        kind = chance.choice(("walk", "run", "unseen", "zone"))
        return Overlay(kind, shapely.Point(spot()).buffer(chance.uniform(0, 14)), kind.title())

    x, y = map(int, point())
    return scene(
        *several(feature, 12),
        width=width,
        depth=depth,
        tokens=tokens,
        markers=several(marker, 4),
        arrows=several(arrow, 4),
        overlays=several(overlay, 3),
        window=(x - 9, y - 9, x + 9, y + 9) if chance.random() < 0.25 else None,
    )
