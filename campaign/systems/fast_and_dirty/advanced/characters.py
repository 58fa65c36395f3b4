"""Characters: single figures who lead, and who join and leave other units."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from campaign.kit import placing
from campaign.kit.commands import unit_option
from campaign.kit.tactics import Candidate
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.moments import Preliminary
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Shot, Trial
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.menus.routes import going
from campaign.systems.fast_and_dirty.menus.sketch import Action, Asking, Sketch
from campaign.systems.fast_and_dirty.menus.transport import ways_to
from campaign.systems.fast_and_dirty.orders import Deed
from campaign.systems.fast_and_dirty.ratings import LEADERSHIPS, Branch
from campaign.systems.fast_and_dirty.rules import movement
from campaign.systems.fast_and_dirty.rules.morale import MORALE
from campaign.systems.fast_and_dirty.rules.quality import Test
from campaign.systems.fast_and_dirty.steps import testing
from campaign.systems.fast_and_dirty.steps.acting import STEADY
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.table import grid
from campaign.table.paths import Path

#: He has had his own activation in this turn, so adds nothing to his unit's.
ACTED = "acted"


def attach(battle: Battle, character: Unit, host: Unit) -> None:
    """Make a character part of a unit. He has no token of his own until he leaves it."""
    battle.units = [unit for unit in battle.units if unit is not character]
    character.position, character.post, character.marker = None, None, ""
    character.aboard = host.id
    host.attached.append(character)
    if not host.vehicle:
        for figure in character.figures:
            figure.character = character.id
        host.figures, character.figures = [*host.figures, *character.figures], []
        host.weapons = character.weapons | host.weapons


def _parted(host: Unit, character: str) -> dict[str, object]:
    return {
        "figures": [figure for figure in host.figures if figure.character != character],
        "attached": [one for one in host.attached if one.id != character],
    }


def rating(unit: Unit, branch: Branch | None = None) -> int:
    """Return the best Leadership among a unit's characters, or among those of one branch."""
    fresh = (one for one in unit.characters if branch is None or ACTED not in one.done)
    leaders = (one.character for one in fresh if one.character)
    return max(
        (LEADERSHIPS.index(c.leadership) for c in leaders if branch in (None, c.branch)), default=0
    )


def _directs(shot: Shot) -> int:
    unit = shot.unit
    if unit.vehicle or shot.gun.weapon.kind == "heavy":
        return rating(unit, "cavalry" if unit.vehicle else "gunnery")
    return max(rating(unit, "infantry"), rating(unit, "gunnery") if shot.joined else 0)


def _steadies(play: Play[Battle], trial: Trial, test: Test) -> Test:
    if trial.purpose != MORALE or test.successes >= STEADY:
        return test
    return testing.again(play, trial.unit, test, rating(trial.unit), "its leader")


class Join(Deed):
    """A character who has reached a unit attaches himself to it."""

    kind: Literal["join"] = "join"
    travels: ClassVar[bool] = True

    host: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit, host = battle.able(self.unit), battle.able(self.host)
        if unit and host and unit.fit and unit.touches(host):
            play.tell("join", f"{unit.label} joins {host.label}.", to=battle.audience(host))
            unit.done += (ACTED,)
            unit.settle()
            attach(battle, unit, host)


def leaving(battle: Battle, host: Unit, character: Unit) -> Unit:
    """Return a character as he would stand behind a unit, having left it."""
    behind = grid.heading(host.at, grid.bearing(battle.front(host.side), host.at), 3)
    figures = [figure.model_copy(update={"character": None}) for figure in character.figures]
    at = next(iter(placing.beside(battle, character, host, behind)), host.at)
    return character.but(figures=figures, position=at, pace="")


class Detach(Preliminary):
    """A character leaves a unit that is about to act, and keeps his own activation."""

    kind: Literal["detach"] = "detach"

    #: He, as he was when the order was given.
    leader: Unit

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        host = battle.able(self.unit)
        one = host and next((c for c in host.characters if c.id == self.leader.id), None)
        if not (host and one):
            return
        for name, value in _parted(host, one.id).items():
            setattr(host, name, value)
        one = leaving(battle, host, one)
        one.goes = min(host.goes + 1, battle.options.cards or 1) - (ACTED in one.done)
        battle.units.append(one)
        placing.stand(battle, one, one.at)
        battle.deck += (f"unit {one.id}",) * one.goes * bool(battle.options.cards)
        play.tell("detach", f"{one.label} leaves {host.label}.", to=battle.audience(one))


def _hosts(sketch: Sketch) -> Iterator[tuple[Unit, Path, str]]:
    for friend in sketch.view.friends(sketch.unit):
        if (
            friend.fit
            and not (friend.character or friend.hidden)
            and not points.INERT(Case(sketch.view, friend))
            and (way := ways_to(sketch, friend))
        ):
            yield friend, *way


def _ask_join(form: Form, sketch: Sketch) -> Sketch:
    unit, hosts = sketch.unit, {found[0].id: found for found in _hosts(sketch)}
    options = [unit_option(sketch.view, host) for host, _, _ in hosts.values()]
    host, way, pace = hosts[form.one(Question("host", "Unit", "Whom does he join?"), options).id]
    sketch = going(form, sketch, Move(unit=unit.id, path=way, pace=pace))
    form.say(f"{unit.label} joins {host.label}.")
    return sketch.after(Join(unit=unit.id, host=host.id))


def _ask_detach(asking: Asking, sketch: Sketch) -> Sketch:
    unit, form = sketch.unit, asking.form
    company = unit.characters and (unit.vehicle or len(unit.fit) > 1)
    if not (unit.position and company) or unit.hidden:
        return sketch
    options: list[Option[Unit | None]] = [Option("none", "No one", None)]
    options += [
        Option(one.id, one.label, one, "He stays here", one.names) for one in unit.characters
    ]
    if not (
        one := form.one(Question("detach", "Detach", "Who leaves it first?", preset=True), options)
    ):
        return sketch
    form.say(f"{one.label} leaves it, to act on his own.")
    return sketch.after(Detach(unit=unit.id, leader=one), **_parted(unit, one.id))


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    unit = prospect.unit
    if unit.position and unit.character and not unit.traits:
        yield Candidate(prospect.standing(unit) + 3, {"action": "join"})


_JOIN = Action(
    "join",
    "Join a unit",
    "And lead it",
    lambda s: movement.stuck(s.view, s.unit) or "has no unit in reach" * (not any(_hosts(s))),
    _ask_join,
    ("attach",),
)
RULES = (
    rule(
        "Leadership",
        points.ACTIONS.gives(lambda case: [_JOIN] * bool(case.unit.character)),
        points.PRELUDE.change(_ask_detach),
        points.FIRE_EFFECT.add(_directs, lambda shot: shot.unit.attached),
        points.ASSAULT.add(
            lambda fight: rating(fight.unit, "gunnery" if fight.unit.team else "infantry")
        ),
        points.BUSY.add(lambda case: sum(ACTED in one.done for one in case.unit.characters)),
        points.RETEST.change(_steadies),
        points.IDEAS.gives(_ideas),
    ),
)
