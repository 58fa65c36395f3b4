"""Laying out a table: roads, scenery in each quadrant, more in the gaps, and then dressing."""

import math
from collections import Counter
from collections.abc import Iterable
from itertools import islice
from random import Random

import numpy as np

from campaign.table.generator.fairness import Coverage
from campaign.table.generator.items import Item, wall
from campaign.table.generator.pieces import Piece, Points, lattice
from campaign.table.generator.plot import Plot
from campaign.table.generator.roads import network
from campaign.table.generator.themes import Theme

#: The fewest and most items on a table of the usual area.
_FEWEST, _MOST, _USUAL_AREA = 9, 11, 36 * 36
#: Sight is slower with every corner, so such a table has fewer than this. Dressing stops short.
_CORNERS, _CORNERS_TO_SPARE = 220, 12
#: An item meant for a site this near a road is built beside it.
_ROADSIDE = 5.5
#: So many square inches of imbalance count against an item as much as having used it before.
_TOLERABLE_TILT = 6
#: In turn round the table, so that those two apart are opposite.
_QUADRANTS = (1 + 1j, -1 + 1j, -1 - 1j, 1 - 1j)


def landscape(theme: Theme, width: int, depth: int, rng: Random) -> list[Piece]:
    """Return the pieces of the first layout that proves fair."""
    wet = rng.random() < theme.streams
    while True:
        layout = _Layout(theme, width, depth, network(theme, width, depth, wet, rng), rng)
        if layout.settle() and layout.fill() and layout.plot.corners() < layout.most_corners:
            layout.dress()
            return layout.plot.pieces


class _Layout:
    def __init__(
        self, theme: Theme, width: int, depth: int, routes: list[Piece], rng: Random
    ) -> None:
        self.theme, self.rng = theme, rng
        self.plot = Plot(width, depth, routes, rng)
        self.coverage = Coverage(width, depth)
        self.ground = lattice(width, depth, 2)
        self.scale = width * depth / _USUAL_AREA
        self.fewest, self.most = round(_FEWEST * self.scale), round(_MOST * self.scale)
        self.most_corners = _CORNERS * max(self.scale, 1)
        self.items: list[list[Piece]] = []
        self.used: Counter[Item] = Counter()

    def settle(self) -> bool:
        """Give each quadrant its share of the items, with at least two strongpoints among them.

        Opposite quadrants have the same landmark, so that each half of the table has as many.
        """
        each = max(1, math.floor(self.fewest * 0.23))
        sites = self._sites(each)
        if each == 1:
            return all(self._build(self.theme.pairs, site, 2) for site in sites[:, 0])
        first, landmarks = self.rng.randrange(2), max(1, each // 3)
        rest: list[complex] = []
        for index, quadrant in enumerate(sites):
            landmark = self.theme.landmarks[(first + index) % 2]
            choices = sorted(quadrant, key=self.plot.from_road)
            if landmark not in self.theme.roadside:
                choices.reverse()
            built = list(islice((s for s in choices if self._build([landmark], s, 1)), landmarks))
            if len(built) < landmarks:
                return False
            rest += [site for site in choices if site not in built]
        return all(
            self._build(self._suited(site), site, 1) or self._build(self.theme.smallest, site, 1)
            for site in rest
        )

    def fill(self) -> bool:
        """Add items where cover is most wanted, and return whether that made the table fair."""
        wanted = self.rng.randint(min(self.fewest + 1, self.most), self.most)
        while len(self.items) < wanted or not self.coverage.fair():
            if len(self.items) == self.most or not self._plug():
                return len(self.items) >= self.fewest and self.coverage.fair()
        return True

    def dress(self) -> None:
        """Run tracks to outlying buildings, and put flat ground in the widest spaces."""
        for item in self.items:
            if item[0].kind == "building" and self._sparse():
                self.plot.link(item[0])
        room = self.plot.room(self.ground).round(3)
        for _ in range(round(self.theme.dressings * self.scale)):
            if not self._sparse():
                break
            site = self.ground[room.argmax()]
            self.plot.place(self.theme.dressing(self.rng), site, flat=True)
            room[abs(self.ground - site) < 9] = 0

    def _sparse(self) -> bool:
        return self.plot.corners() < self.most_corners - _CORNERS_TO_SPARE

    def _plug(self) -> bool:
        return any(
            self._build(self.theme.fillers, site, 0) or self._build((wall,), site, 0)
            for site in self.coverage.wants(self.plot.crowded(self.coverage.points))
        )

    def _suited(self, site: complex) -> list[Item]:
        near = self.plot.from_road(site) < _ROADSIDE
        suited = (*(self.theme.roadside if near else self.theme.outlying), self.theme.trees)
        return [item for item in suited if item not in self.theme.landmarks]

    def _build(self, choices: Iterable[Item], site: complex, strongpoints: int) -> bool:
        """Place whichever item fits a site, preferring the little used and what evens things up."""
        near = self.plot.from_road(site) < _ROADSIDE
        drawn = {item: item(self.rng) for item in choices}

        def dislike(item: Item) -> float:
            tilt = self.coverage.tilt(drawn[item], site) / _TOLERABLE_TILT
            return self.used[item] + tilt + 1.5 * self.rng.random()

        for item in sorted(drawn, key=dislike):
            roadside = near and item in self.theme.roadside
            placed = self.plot.place(
                drawn[item], site, roadside=roadside, strongpoints=strongpoints
            )
            if placed:
                self.used[item] += 1
                self.items.append(placed)
                self.coverage.add(placed)
                return True
        return False

    def _sites(self, each: int) -> Points:
        """Return evenly spread sites, a row to each quadrant.

        They start anywhere, and each then moves to the middle of the ground that is nearest to it.
        Some spares take part and are dropped, which leaves room for the items that fill gaps.
        """
        half = self.plot.size / 2
        signs = np.repeat(_QUADRANTS, each)
        spares = max(0, self.fewest + 1 - len(signs))
        starts = [*signs, *(self.rng.choice(_QUADRANTS) for _ in range(spares))]
        sites = np.array(
            [
                complex(
                    s.real * half.real * self.rng.random(), s.imag * half.imag * self.rng.random()
                )
                for s in starts
            ]
        )
        ground, held = self.ground - half, sites[: len(signs)]
        for _ in range(8):
            owned = abs(ground - sites[:, None]).argmin(axis=0) == np.arange(len(sites))[:, None]
            sites[:] = ((owned * ground).sum(axis=1) + sites) / (owned.sum(axis=1) + 1)
            held.real = signs.real * np.maximum(held.real * signs.real, 3)
            held.imag = signs.imag * np.maximum(held.imag * signs.imag, 3)
        return np.asarray((held + half).reshape(4, each))
