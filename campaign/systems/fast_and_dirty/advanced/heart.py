"""A force that loses heart, and a unit that makes a Last Stand."""

from collections.abc import Iterator

from campaign.kit import placing
from campaign.kit.tactics import Candidate
from campaign.referee.menu import Form
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Setting
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.menus import shots
from campaign.systems.fast_and_dirty.menus.sketch import Action, Sketch
from campaign.systems.fast_and_dirty.orders import Activation
from campaign.systems.fast_and_dirty.rules import aiming, morale
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.text import counted, strong

LAST_STAND = "last-stand"


def levels_lost(eliminated: int, units: int) -> int:
    """Return the levels of Resolve that a force loses: one at half, and two at three quarters."""
    return (2 * eliminated >= units) + (4 * eliminated >= 3 * units)


def _count_the_cost(play: Play[Battle], setting: Setting) -> None:
    battle = play.state
    for side, force in enumerate(battle.sides):
        own = [(unit, 1 + len(unit.attached)) for unit in battle.units if unit.side == side]
        gone = sum(n for unit, n in own if unit.fate in ("destroyed", "fled"))
        gone += sum(len(unit.attached) - len(unit.characters) for unit, _ in own if not unit.fate)
        levels = levels_lost(gone, sum(n for _, n in own) + battle.structures[side])
        if levels <= battle.heart_lost[side]:
            continue
        first, second = battle.heart_lost
        battle.heart_lost = (first, levels) if side else (levels, second)
        play.tell(
            "heart",
            f"The troops of {force.name} {strong('lose heart')}: "
            f"Resolve is down {counted(levels, 'level')}.",
        )
        for unit, _ in own:
            if (
                not unit.fate
                and morale.resolve(battle, unit) < 0
                and not points.UNBREAKABLE(Case(battle, unit))
            ):
                placing.take_off(battle, unit, "fled")
                play.tell("fled", f"{unit.label} has no Resolve left, and {strong('gives up')}.")
        _count_the_cost(play, setting)


def _standing(case: Case) -> bool:
    return case.unit.last_stand


def _cannot_stand(sketch: Sketch) -> str:
    own = (unit for unit in sketch.view.units if unit.side == sketch.unit.side)
    return "cannot: its side has made its Last Stand" * any(LAST_STAND in unit.used for unit in own)


def _ask_stand(form: Form, sketch: Sketch) -> Sketch:
    form.say(f"{sketch.unit.label} makes a Last Stand, and will never move again.")
    sketch = sketch.after(last_stand=True)
    return sketch if aiming.cannot_fire(sketch.view, sketch.unit) else shots.ask_fire(form, sketch)


def _declare(play: Play[Battle], activation: Activation) -> None:
    unit = activation.unit
    if activation.order.action == LAST_STAND:
        unit.last_stand, unit.used = True, (*unit.used, LAST_STAND)
        play.tell(
            "last-stand",
            f"{unit.label} makes a {strong('Last Stand')}.",
            to=play.state.audience(unit),
        )


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    unit = prospect.unit
    if unit.position and unit.broken and not prospect.errand.left(unit.at):
        yield Candidate(prospect.standing(unit) + 10, {"action": LAST_STAND})


RULES = (
    rule(
        "Losing heart",
        points.LOOK_ROUND.does(_count_the_cost),
        points.RESOLVE.add(lambda case: -case.battle.heart_lost[case.unit.side]),
        when=lambda battle: battle.options.losing_heart,
    ),
    rule(
        "Last Stand",
        points.ACTIONS.has(
            Action(
                LAST_STAND,
                "Last Stand",
                "Once a game: no morale, no markers, no moving",
                _cannot_stand,
                _ask_stand,
            )
        ),
        points.ACTIVATES.does(_declare),
        points.ROOTED.holds(_standing, "is making a Last Stand"),
        points.UNBREAKABLE.holds(_standing),
        points.NEED_NOT_TEST.holds(_standing),
        points.RESPONSIVE.holds(_standing),
        points.PICKS_FREELY.holds(_standing),
        points.MARKER.becomes("", _standing),
        points.IDEAS.gives(_ideas),
        when=lambda battle: battle.options.last_stand,
    ),
)
