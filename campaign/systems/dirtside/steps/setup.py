"""Before the first turn: drawing the markers, placing the objectives, and deploying."""

from collections.abc import Mapping, Sequence
from functools import partial
from itertools import chain
from string import ascii_uppercase
from typing import ClassVar, Literal

import shapely

from campaign.kit import deploying, placing
from campaign.kit.battle import AnyBattle
from campaign.referee.event import Audience
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.referee.step import Ask, Play, Step
from campaign.refusal import Refused
from campaign.systems.dirtside.battle import Battle, Blip, Marker
from campaign.systems.dirtside.forces import QUALITIES, Unit
from campaign.systems.dirtside.rules import objectives
from campaign.systems.dirtside.steps import morale, scouting
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.text import counted, inches, listed, quoted, strong

#: The inches between the units whose places are suggested.
_FRONTAGE = 7


class SetUp(Step[Battle]):
    """Makes the draws, and puts down the units whose places are fixed."""

    kind: Literal["set-up"] = "set-up"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        _draw_command_markers(play)
        _draw_objectives(play)
        for unit in filter(morale.leaderless, battle.units):
            morale.appoint(play, unit)
        for side in (0, 1):
            _suggest_posts(play, side)
        order = (0, 1) if battle.defender is None else (battle.defender, 1 - battle.defender)
        waves = [order] if battle.defender is None else [(side,) for side in order]
        play.then(
            *(PlaceObjectives(side=side) for side in order),
            *(step for wave in waves for step in (Deploy(who=wave), Emplace(who=wave))),
        )


def _draw_command_markers(play: Play[Battle]) -> None:
    house = play.state.house
    mixes = (house.green_markers, house.regular_markers, house.veteran_markers)
    for unit in (unit for unit in play.state.units if unit.undrawn):
        sheet = [
            (quality, grade)
            for quality, mix in zip(QUALITIES, mixes, strict=True)
            for grade, count in enumerate(mix, 1)
            for _ in range(count)
        ]
        audience: Audience = unit.side if unit.hidden else "all"
        unit.quality, unit.leadership = sheet[play.dice(audience).roll(len(sheet)) - 1]
        unit.undrawn = False
        play.tell("quality", f"{unit.label} draws {strong(unit.rating)}.", to=audience)


def _draw_objectives(play: Play[Battle]) -> None:
    battle = play.state
    sheet = [v for v, count in enumerate(battle.house.objective_markers, 1) for _ in range(count)]
    for marker in (marker for marker in battle.markers if marker.drawn):
        marker.value = sheet.pop(play.dice(marker.side).roll(len(sheet)) - 1)


def _suggest_posts(play: Play[Battle], side: int) -> None:
    battle, force = play.state, play.state.sides[side]
    own = [unit for unit in battle.units if unit.side == side]
    first = [unit for unit in own if not unit.arrives]
    for unit, post in zip(first, deploying.posts(battle, side, len(first), _FRONTAGE), strict=True):
        unit.post = unit.post or post
    if force.zone:
        _shuffle_hiding_places(play, side, [unit for unit in first if unit.hidden])
    for unit in own:
        unit.post = unit.post or battle.table.middle(force.edge)
        if not (force.zone or unit.arrives):
            placing.stand(battle, unit, unit.post)


def _shuffle_hiding_places(play: Play[Battle], side: int, hidden: Sequence[Unit]) -> None:
    """Deal the suggested places out in secret, or the file would give the dummies away."""
    battle = play.state
    spots = [*(unit.post for unit in hidden if unit.post), *(b.at for b in _dummies(battle, side))]
    for unit in hidden:
        unit.post = spots.pop(play.dice(side).roll(len(spots)) - 1 if len(spots) > 1 else 0)
    others = [blip for blip in battle.blips if blip.side != side]
    battle.blips = [*others, *(Blip(side=side, at=at) for at in spots)]


def _dummies(view: Battle, side: int) -> list[Blip]:
    return [blip for blip in view.blips if blip.side == side and not blip.letter]


class PlaceObjectives(Ask[Battle, Mapping[str, tuple[int | None, Point]]]):
    """A side says which of the values that it drew goes where."""

    kind: Literal["objectives"] = "objectives"
    side: int

    shortcuts: ClassVar[Mapping[str, Draft]] = {"pass": {}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [self.side]

    def waits(self, public: Battle, side: int) -> bool:
        own = [marker for marker in public.markers if marker.side == side]
        return sum(marker.drawn for marker in own) > 1 or any(marker.movable for marker in own)

    def prompt(self, view: Battle, side: int) -> str:
        return (
            "These are your objective markers. The enemy learns what one is worth only by taking "
            "it. Confirm them as they were dealt, or change any."
        )

    def menu(self, form: Form, view: Battle, side: int) -> Mapping[str, tuple[int | None, Point]]:
        own = [marker.model_copy() for marker in view.markers if marker.side == side]
        laid = [marker for marker in view.markers if not marker.movable]
        hand = [marker.value or 0 for marker in own if marker.drawn]
        for number, marker in enumerate(own, 1):
            start = marker.at
            with form.group(str(number), marker.name):
                if marker.drawn:
                    hand.remove(value := _ask_value(form, hand))
                    marker.value = value
                if marker.movable:
                    left = sum(other.movable for other in own[number - 1 :])
                    marker.at = _ask_site(form, view, marker, laid, left)
                    laid.append(marker)
            arrow = Arrow(kind="plan", side=side, points=(start, marker.at))
            worth, where = (
                counted(marker.value or 0, "point"),
                places.describe(view.table, marker.at),
            )
            form.say(f"{marker.name}: {worth}, at {where}.", *[arrow] * (marker.at != start))
        return {marker.name: (marker.value, marker.at) for marker in own}

    def apply(
        self, play: Play[Battle], orders: Mapping[int, Mapping[str, tuple[int | None, Point]]]
    ) -> None:
        own = [marker for marker in play.state.markers if marker.side == self.side]
        for marker in own:
            marker.value, marker.at = orders[self.side][marker.name]
            marker.movable = False
        if own:
            where = listed(f"{marker.name} ({grid.reference(marker.at)})" for marker in own)
            name = play.state.sides[self.side].name
            play.tell("deploy", f"The markers of {name} lie face down: {where}.")
            worth = listed(f"{marker.name} {strong(marker.value)}" for marker in own)
            play.tell("values", f"Only you know their values: {worth}.", to=self.side)


def _ask_value(form: Form, hand: Sequence[int]) -> int:
    options = [Option(str(value), counted(value, "point"), value) for value in dict.fromkeys(hand)]
    return form.one(Question("value", "Value", "Which of your markers?", preset=True), options)


def _ask_site(form: Form, view: Battle, marker: Marker, laid: Sequence[Marker], left: int) -> Point:
    """Only the markers that have been laid are in its way. Its side has some `left` to lay."""
    own = [other.at for other in laid if other.side == marker.side]
    area, name = objectives.ground_for(view, marker.side, own, left)

    def objection(at: Point) -> Refused | None:
        if not area.covers(shapely.Point(at)):
            return Refused(f"{marker.name} must be in {name}.", "Choose another place.")
        if other := objectives.crowded_by(marker, at, laid):
            cause = f"That is within {inches(objectives.APART)} of {other.name}."
            return Refused(cause, "Choose a place farther off, or one right on an enemy's marker.")
        return None

    def read(text: str) -> Option[Point]:
        free = view.ground.open_to("foot") & area
        at = places.read(text, view.table, marker.at, free, view.front(marker.side))[-1]
        if not view.ground.bears(at, "foot"):
            raise Refused(f"No one could stand at {quoted(text)}.", "Choose another place.")
        if refusal := objection(at):
            raise refusal
        return Option(text, places.describe(view.table, at), at)

    sites = chain([marker.at], objectives.sites(view, area, marker.at))
    usual = next((at for at in sites if not objection(at)), marker.at)
    theirs = (other for other in laid if other.side != marker.side)
    options = [Option("suggested", places.describe(view.table, usual), usual, "Suggested")]
    options += [
        Option(other.name, f"On {other.name}", other.at, barred=partial(objection, other.at))
        for other in theirs
    ]
    question = Question("to", "Place", "Where does it lie?", preset=True)
    return form.place(question, options, read, "a square (M14) or a feature (Mill)")


class Deploy(deploying.Deploy):
    """One side or both place their units, and any dummies."""

    who: tuple[int, ...]

    def sides(self, public: AnyBattle) -> Sequence[int]:
        return [side for side in super().sides(public) if side in self.who]

    def menu(self, form: Form, view: AnyBattle, side: int) -> Mapping[str, Point]:
        assert isinstance(view, Battle)
        chosen = dict(super().menu(form, view, side))
        for number, dummy in enumerate(_dummies(view, side), 1):
            model = next(unit for unit in view.units if unit.side == side and unit.hidden)
            with form.group(key := f"dummy{number}", f"Dummy {number}"):
                at = chosen[key] = deploying.zone_of(view, model).ask(form, dummy.at)
            form.say(f"A dummy at {places.describe(view.table, at)}.")
        return chosen

    def apply(self, play: Play[Battle], orders: Mapping[int, Mapping[str, Point]]) -> None:
        battle, real = play.state, {}
        for side, chosen in orders.items():
            real[side] = {key: at for key, at in chosen.items() if battle.find(key)}
            for unit_id, at in real[side].items():
                battle.unit(unit_id).post = at
            dummies = (at for key, at in chosen.items() if key not in real[side])
            battle.blips = [blip for blip in battle.blips if blip.side != side]
            battle.blips += [Blip(side=side, at=at) for at in dummies]
        super().apply(play, real)


class Emplace(Step[Battle]):
    """Those who have deployed dig in, or are replaced by markers, lettered from west to east."""

    kind: Literal["emplace"] = "emplace"
    who: tuple[int, ...]

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        for side in self.who:
            for unit in battle.shown(side):
                scouting.entrench(battle, unit)
                scouting.take_objectives(play, unit)
            real = [
                Blip(side=side, at=u.post, unit=u.id)
                for u in battle.force(side)
                if u.hidden and u.post
            ]
            blips = sorted([*real, *_dummies(battle, side)], key=lambda blip: blip.at)
            battle.blips = [blip for blip in battle.blips if blip.side != side]
            letters = ascii_uppercase[sum(bool(blip.letter) for blip in battle.blips) :]
            laid = [
                b.model_copy(update={"letter": x}) for b, x in zip(blips, letters, strict=False)
            ]
            battle.blips += laid
            if where := listed(
                f"{b.letter} at {places.describe(battle.table, b.at)}" for b in laid
            ):
                play.tell("deploy", f"Hidden markers of {battle.sides[side].name}: {where}.")
