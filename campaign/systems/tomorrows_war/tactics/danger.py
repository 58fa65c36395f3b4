"""The fire that a unit would give and take at each place round it."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Literal

import numpy as np

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import gunnery, hiding, irregulars, sight, speed, standing
from campaign.systems.tomorrows_war.rules.checks import chance_to_pass, quality
from campaign.systems.tomorrows_war.rules.movement import RAPID
from campaign.systems.tomorrows_war.tactics import harm, stakes, weights
from campaign.systems.tomorrows_war.tactics.outlook import HERE, Counts, Patch, outlook, patch
from campaign.table import grid
from campaign.table.grid import Point
from campaign.table.survey import Flags, Floats, Indices

Pace = Literal["still", "walk", "run"]


def at_pace(unit: Unit, pace: Pace) -> Unit:
    """Return a unit as it is once it has declared a move."""
    return unit if pace == "still" else unit.imagined(unit.at, moved=True, rapid=pace == "run")


def stirs(unit: Unit) -> float:
    """Return the chance that a unit acts when it is told to."""
    return chance_to_pass(quality(unit)) if unit.leaderless and not unit.turn.roused else 1


class Duel:
    """A unit and one enemy. Each array has an entry for each place that the unit might be."""

    def __init__(self, view: Battle, unit: Unit, enemy: Unit, around: Patch) -> None:
        self.view, self.unit, self.enemy, self._around = view, unit, enemy, around
        self.lie = outlook(around, enemy.at, enemy.quality)
        if unit.hull or enemy.hull:  # Any part of a hull can see, and be seen.
            self.lie = replace(self.lie, seen=around.beside(self.lie.seen))
        #: The bearing of the enemy from each place, and the face that the unit would show it.
        self.bearings = harm.bearings(around.points, np.array(enemy.at))
        self.shown: Counts | int = harm.FRONT
        self.prize = stakes.mark(view, enemy)
        near = self.lie.ranges <= weights.STALKING_RANGE
        #: The chance that the enemy has a line of sight, if it is free to move first.
        self.found: Floats = np.where(self.lie.seen, 1, weights.STALKED * near)
        self._clear = self.lie.seen & sight.aware_of(unit, enemy) & ~self._masked()
        passed = (self._passes(mob.at, sight.SAFETY_MARGIN + mob.radius) for mob in view.mobs)
        self._mobs = sum(passed, np.zeros(len(near)))
        if unit.hull and not unit.vehicle:
            self._clear &= gunnery.bears(unit, enemy)
        if unit.irregular:
            self._clear &= self._mobs == 0

    def taken(self, unit: Unit, enemy: Unit, face: int | None = None) -> Floats:
        """Return the hits on the unit, supposing that it can be seen."""
        lie, shown = self.lie, self.shown if face is None else face
        if not self.found.any():
            return np.zeros(len(lie.ranges))
        return harm.hits_over(enemy, unit, lie.ranges, lie.cover, self._around.exposed, shown)

    def dealt(self, unit: Unit, enemy: Unit) -> Floats:
        """Return the worth of the unit's fire."""
        lie = self.lie
        if not self._clear.any():
            return np.zeros(len(lie.ranges))
        shown = harm.faces(enemy.facing, self.bearings + 180) if enemy.hull else harm.FRONT
        hits = harm.hits_over(unit, enemy, lie.ranges, lie.enemy_cover, lie.enemy_exposed, shown)
        worth = hits * self.prize - self._mobs * stakes.stray(self.view, unit)
        return np.maximum(0, worth) * self._clear

    @cached_property
    def reacts(self) -> bool:
        """The enemy may fire on an action that is not aimed at it."""
        alert = self.view.phase != "end" or self.enemy.turn.overwatch
        return alert and not (self.spent or standing.may_only_return_fire(self.enemy))

    @cached_property
    def spent(self) -> bool:
        """The enemy is Irregular, and cannot even fire back."""
        enemy = self.enemy
        return standing.has_had_its_reaction(enemy) or (enemy.unsupervised and enemy.turn.fired)

    @cached_property
    def follows(self) -> bool:
        """The enemy's End Phase is still to come."""
        spent = self.enemy.turn.reacted or standing.cannot_activate(self.view, self.enemy)
        return self.view.phase != "end" and not spent

    def _masked(self) -> Flags:
        """Flag the places from which a friend or a mob would be in the line of fire."""
        masked = np.zeros(len(self.lie.ranges), dtype=bool)
        for friend in self.view.fighting(self.unit.side):
            if friend.id != self.unit.id and not friend.hidden:
                masked |= self._passes(friend.at, sight.SAFETY_MARGIN)
        for mob in self.view.mobs:
            masked |= self._passes(mob.at, mob.radius)
        return masked

    def _passes(self, point: Point, margin: float) -> Flags:
        """Flag the places from which the line of fire passes within so many inches of a point."""
        lines = self._around.points - self.enemy.at
        x, y = np.subtract(point, self.enemy.at)
        along, across = lines @ (x, y), np.abs(lines @ (-y, x))
        between = (along > 0) & (along < self.lie.ranges**2)
        return np.asarray(between & (across <= margin * self.lie.ranges))


@dataclass(frozen=True)
class Exchange:
    """The worth of the fire that some moves would bring about. Tables have a row per enemy."""

    #: With no shot of its own.
    quiet: Floats
    #: What a shot adds to that: at the end of the move, or before it.
    after: Floats
    before: Floats
    #: The chance that the move is completed.
    arrives: Floats
    #: The hits that it takes.
    hits: Floats


class Danger:
    """Weighs places for one unit by what the enemy could do to it there, and it to them."""

    def __init__(self, view: Battle, unit: Unit) -> None:
        self.view, self.unit = view, unit
        self.around = patch(
            view.ground, unit.at, min(weights.FARTHEST, max(RAPID, speed.speeds(unit).rapid))
        )
        enemies = sorted(view.fighting(1 - unit.side), key=unit.range_to)[: weights.MOST_ENEMIES]
        self.duels = [Duel(view, unit, enemy, self.around) for enemy in enemies]
        #: What each hit on the unit costs.
        self.price = stakes.hit(view, unit) * weights.CAUTION
        self._lurking = view.sides[1 - unit.side].in_hiding
        self._fire: dict[Pace, list[tuple[Floats, Floats]]] = {}
        if unit.hull and self.duels:
            self._face_the_worst()

    def facing(self, place: int) -> str | None:
        """Return the way for a hull to face at a place, if anything could harm it there."""
        threats = [
            (duel.bearings[place], [hits[place] for hits in by_face])
            for duel, by_face in zip(self.duels, self._threats, strict=True)
        ]

        def risk(way: str) -> tuple[float, float]:
            ahead = grid.COMPASS[way]
            hits = sum(by_face[int(harm.faces(ahead, at))] for at, by_face in threats)
            askew = sum(abs((at - ahead + 180) % 360 - 180) * h[harm.REAR] for at, h in threats)
            return round(hits, 6), askew

        harmful = any(by_face[harm.REAR] for _, by_face in threats)
        return min(grid.COMPASS, key=risk) if harmful and self.unit.vehicle else None

    @cached_property
    def _threats(self) -> list[list[Floats]]:
        """The hits that each enemy could make next turn, on each face of the unit's hull."""
        unit, faces = harm.rested(self.unit), (harm.FRONT, harm.SIDE, harm.REAR)
        return [
            [duel.taken(unit, harm.rested(duel.enemy), face) * duel.found for face in faces]
            for duel in self.duels
        ]

    def _face_the_worst(self) -> None:
        """Suppose that at each new place a hull would turn toward whoever could harm it most."""
        worst = np.argmax([by_face[harm.SIDE] for by_face in self._threats], axis=0)
        facing = np.choose(worst, [duel.bearings for duel in self.duels])
        facing[HERE] = self.unit.facing
        for duel in self.duels:
            duel.shown = harm.faces(facing, duel.bearings)

    def exchange(self, pace: Pace, trails: Indices, *, acts: bool = True) -> Exchange:
        """Weigh some moves, each a row of places. Only a unit that `acts` can be reacted to."""
        starts, ends = trails[:, 0], trails[:, -1]
        lost, won, on_the_way = np.zeros((3, len(ends)))
        after, before = np.zeros((2, len(self.duels), len(ends)))
        for row, (duel, (taken, dealt)) in enumerate(zip(self.duels, self._at(pace), strict=True)):
            seen = taken * duel.lie.seen
            caught = weights.CAUGHT_BY_OVERWATCH if duel.enemy.turn.overwatch else weights.CAUGHT
            reaction = caught * seen[trails].max(axis=1) + (1 - caught) * seen[ends]
            reacts = acts and duel.reacts
            hits = np.maximum(reaction * reacts, (taken * duel.found)[ends] * duel.follows)
            hits *= weights.FOCUS * stirs(duel.enemy)
            on_the_way += reaction * reacts
            lost += hits
            answer = dealt[ends] * weights.FOCUS * weights.RETURN_FIRE * (reacts or duel.follows)
            answer *= not self.unit.unsupervised
            won = np.maximum(won, answer)
            for table, at in ((after, ends), (before, starts)):
                provoked = np.maximum(0, seen[at] - hits) * self._answers(duel, at)
                gain = dealt[at] - answer / 2 - provoked * self.price
                table[row] = np.where(dealt[at] > 0, gain, 0)
        lost += weights.HASTE * (pace == "run" and self._lurking and not self.unit.armoured)
        arrives = np.exp(-weights.SHOCK * on_the_way)
        quiet = won * arrives - lost * self.price + self._footing[ends]
        return Exchange(quiet, after * arrives, before * np.sqrt(arrives), arrives, lost)

    def _answers(self, duel: Duel, places: Indices) -> Floats:
        """Return how much of its fire a target gets off, having perhaps been hit first."""
        if duel.spent:
            return np.zeros(len(places))
        ambushed = self.unit.hidden & (duel.lie.ranges[places] <= hiding.ambush_range(self.unit))
        return np.where(ambushed, weights.RETURN_FIRE, weights.FOCUS)

    def _at(self, pace: Pace) -> list[tuple[Floats, Floats]]:
        if pace not in self._fire:
            unit = at_pace(self.unit, pace)
            self._fire[pace] = [
                (d.taken(unit, d.enemy), d.dealt(unit, d.enemy)) for d in self.duels
            ]
        return self._fire[pace]

    @cached_property
    def _footing(self) -> Floats:
        """What each place is worth as somewhere to begin the next turn."""
        around, view = self.around, self.view
        bare = (around.exposed * 1.0 + (around.cover == 0)) / 2
        worth = -bare * self.price * (weights.LURKING if self._lurking else weights.PRUDENCE)
        worth = worth * (not self.unit.armoured) + self._company()
        if not stakes.turns_left(view):
            return np.asarray(worth)
        unit, lost, won = harm.rested(self.unit), np.zeros(len(bare)), np.zeros(len(bare))
        for duel in self.duels:
            enemy = harm.rested(duel.enemy)
            lost += duel.taken(unit, enemy) * duel.found * weights.FOCUS
            won = np.maximum(won, duel.dealt(unit, enemy))
        return np.asarray(worth + weights.NEXT_TURN * (won - lost * self.price))

    def _company(self) -> Floats:
        """Return what each place is worth for keeping militia and their Control unit in touch."""
        unit, worth = self.unit, np.zeros(len(self.around.points))
        for other in self.view.fighting(unit.side):
            if unit.control == other.id or other.control == unit.id:
                lie = outlook(self.around, other.at, other.quality)
                worth += weights.SUPERVISION * (lie.seen & (lie.ranges <= irregulars.SUPERVISION))
        return worth
