"""Snipers."""

from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar, Literal

from campaign.kit import placing
from campaign.kit.tactics import Candidate
from campaign.referee.menu import Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Choice, Meeting, Shot
from campaign.systems.fast_and_dirty.forces import Figure, Unit
from campaign.systems.fast_and_dirty.hooks import trait
from campaign.systems.fast_and_dirty.menus.shots import ANY, TARGET, target_options
from campaign.systems.fast_and_dirty.menus.sketch import Action, Sketch
from campaign.systems.fast_and_dirty.orders import Deed
from campaign.systems.fast_and_dirty.rules import aiming, damage, shooting
from campaign.systems.fast_and_dirty.rules.aiming import Aim
from campaign.systems.fast_and_dirty.steps import firing, hits, testing
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.text import inches

SNIPER = "Sniper"
_AIMING, _CLEAR_SHOT = "aiming", "a clear shot"
_BARRED = ("move-fire", "fire-move", "assault", "storm", "join")


def _aim(battle: Battle, unit: Unit) -> Aim:
    return Aim(battle, unit.but(moods=(*unit.moods, _AIMING)))


def _marks(target: Unit) -> dict[str, Figure]:
    """Return one figure of each sort that a unit has, by name, the most important first."""
    among = damage.expendable(target, damage.exposed(target))
    found: dict[str, Figure] = {}
    for figure in sorted(among, key=lambda figure: -damage.worth(target, figure)):
        found.setdefault(figure.name, figure)
    return found


class Snipe(Deed):
    """A sniper tries for a clear shot at one figure."""

    kind: Literal["snipe"] = "snipe"
    shoots: ClassVar[bool] = True

    target: str
    figure: str
    #: His target has had its chance to get out of the way.
    warned: bool = False

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit, target = battle.able(self.unit), battle.able(self.target)
        if not (unit and target):
            return
        if target not in (aim := _aim(battle, unit)).targets:
            why = aiming.cannot_fire(battle, unit) or f"has lost his shot at {target.label}"
            play.tell("no-shot", f"{unit.label} {why}.", to=battle.audience(unit), unit=unit.id)
            return
        if steps := () if self.warned else points.EVADES(Meeting(battle, unit, target)):
            play.then(*steps, self.model_copy(update={"warned": True}))
            return
        if not testing.passes(play, unit, _CLEAR_SHOT, ("has a clear shot", "has no clear shot")):
            return
        placing.reveal(play, unit)
        unit.fired, shot, marks = True, aim.volley(target)[0], _marks(target)
        figure = marks.get(self.figure) or next(iter(marks.values()))
        firing.announce(play, shot, f"One hit, on {figure.name}.", hits=1)
        place = next(n for n, other in enumerate(target.figures) if other is figure)
        hits.suffer(play, replace(shooting.attack(shot), victim=place), 1)


def _ask(form: Form, sketch: Sketch) -> Sketch:
    unit, aim = sketch.unit, _aim(sketch.view, sketch.unit)
    targets = aim.targets
    options: list[Option[Unit | None]] = [
        Option(e.id, e.label, e, inches(unit.range_to(e)), e.names) for e in targets
    ]
    options += [option for option in target_options(aim) if option.value not in targets]
    if sketch.ahead or form.given("target") == ANY:
        options.append(Option(ANY, "Any target", None, "The best that he has by then"))
    target = form.one(TARGET, options)
    if target is None and (sketch.ahead or not targets):
        form.say(f"{unit.label} tries for a clear shot at the best target that he has, if any.")
        return sketch
    target = target or targets[0]
    marks = [Option(name, name[0].upper() + name[1:], name) for name in _marks(target)]
    name = form.one(Question("figure", "Figure", "At which figure?"), marks)
    arrow = Arrow(kind="fire", side=unit.side, points=(unit.at, target.at))
    form.say(f"{unit.label} tries for a clear shot at {name} of {target.label}.", arrow)
    return sketch.after(Snipe(unit=unit.id, target=target.id, figure=name))


def _cannot(sketch: Sketch) -> str:
    idle = not (sketch.ahead or _aim(sketch.view, sketch.unit).targets)
    return aiming.cannot_fire(sketch.view, sketch.unit) or "has no target in sight and range" * idle


def _has_moved(shot: Shot) -> bool:
    return bool(shot.unit.pace) and shot.occasion == "order"


def _unfitting(choice: Choice) -> bool:
    return choice.action in _BARRED


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    view, unit = prospect.battle, prospect.unit
    aim = _aim(view, unit) if unit.position else None
    for enemy in aim.targets[:3] if aim else ():
        chance = damage.chance(shooting.attack(_aim(view, unit).volley(enemy)[0]))
        worth = prospect.standing(unit) + 0.5 + 2 * chance
        yield Candidate(worth, {"action": "snipe", "target": enemy.id})


RULES = (
    trait(
        SNIPER,
        "He is one figure, who joins no unit, never assaults, and cannot move and fire. Fire at "
        "him is at -2 if he did not move in his last activation. He can fire as usual, or test "
        "on one die for a clear shot at any unit: that makes one hit, on a figure of his choice.",
        points.ACTIONS.has(Action("snipe", "Clear shot", "One hit, on any figure", _cannot, _ask)),
        points.CANNOT_CHOOSE.holds(_unfitting, "is a sniper, who works alone and from a halt"),
        points.CANNOT_ASSAULT.holds(why="a sniper does not assault"),
        points.CANNOT_SHOOT.holds(_has_moved, "he has moved"),
        points.PICKS_FREELY.holds(lambda case: _AIMING in case.unit.moods),
        points.INCOMING.add(-2, lambda shot: not shot.target.stirred, "concealed sniper"),
        points.IDEAS.gives(_ideas),
    ),
)
