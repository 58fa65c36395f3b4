"""Asking what a unit fires at, and the odds of it."""

from collections.abc import Mapping
from functools import partial

from campaign.kit.actions import first_of
from campaign.kit.commands import WHO, unit_option
from campaign.referee.menu import Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.referee.step import Ask, Play
from campaign.refusal import Refused
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.menus.sketch import Action, Sketch
from campaign.systems.forge_of_war.rules import odds, sight
from campaign.systems.forge_of_war.rules.aiming import Aim
from campaign.systems.forge_of_war.rules.shooting import RAPID_RANGE
from campaign.systems.forge_of_war.steps.firing import Fire
from campaign.systems.forge_of_war.wording import prospect
from campaign.table.paths import SLACK
from campaign.text import inches

ANY = "any"
_TARGET = Question("target", "Target", "At whom?")
_ON_THE_MOVE = f"its rifles reach only {inches(RAPID_RANGE)} on the move"


def cannot_shoot(sketch: Sketch) -> str:
    """Return why a unit could fire at nothing in this activation, wherever it went."""
    unit = sketch.unit
    return first_of(
        (unit.aboard, "is aboard a vehicle"),
        ({"fire", "cover"} & set(sketch.taken), "can fire or give covering fire only once"),
        (not unit.guns, "must set up its weapons" if unit.burdened else "has nothing to fire"),
    )


def cannot_fire(sketch: Sketch) -> str:
    """Return why a unit may not shoot now, whatever is in sight."""
    return cannot_shoot(sketch) or "has given covering fire this turn" * sketch.unit.gave_cover


def _cannot_fire_now(sketch: Sketch) -> str:
    if (objection := cannot_fire(sketch)) or sketch.ahead:
        return objection
    return "has no target in sight and range" * (not Aim(sketch.view, sketch.unit).targets())


def _out_of_range_on_the_move(unit: Unit, enemy: Unit) -> bool:
    reach = max((gun.weapon.range for gun in unit.guns if gun.weapon.rapid), default=0)
    return bool(unit.moved) and RAPID_RANGE + SLACK < unit.range_to(enemy) <= reach


def _no_shot(aim: Aim, enemy: Unit) -> Refused:
    view, unit = aim.battle, aim.unit
    shells = any(gun.weapon.blast for gun in unit.guns)
    why = first_of(
        (view.foes(enemy), "it is in close combat"),
        (enemy.concealed and sight.screen(view, unit.at, enemy).cover, "it is Concealed"),
        (shells and not aim.spotters(enemy), "no one can spot for it"),
        (not (shells or sight.sees(view, unit, enemy, turret=unit.vehicle)), "it is out of sight"),
        (_out_of_range_on_the_move(unit, enemy), _ON_THE_MOVE),
        (True, "no weapon has both the range and the power"),
    )
    return Refused(f"{unit.label} cannot fire at {enemy.label}: {why}.", "Choose another target.")


def _targets(aim: Aim) -> list[Option[Unit | None]]:
    view, found = aim.battle, aim.targets()
    options: list[Option[Unit | None]] = [
        Option(enemy.id, enemy.label, enemy, partial(prospect, view, shots), enemy.names)
        for enemy, shots in found
    ]
    offered = {option.key for option in options}
    return options + [
        Option(enemy.id, enemy.label, enemy, "", enemy.names, partial(_no_shot, aim, enemy))
        for enemy in view.enemies(aim.unit)
        if enemy.id not in offered
    ]


def ask_fire(form: Form, sketch: Sketch) -> Sketch:
    """Ask for a target, and for any second one and any spotter."""
    view, unit = sketch.view, sketch.unit
    aim = Aim(view, unit)
    options = [*form.once(_targets, aim)]
    blind = all(option.barred for option in options)
    if blind or sketch.ahead or form.given("target") == ANY:
        options.append(Option(ANY, "Any target", None, "The best in sight when it fires, if any"))
    if (target := form.one(_TARGET, options)) is None:
        if blind:
            seen = sight.enemies_in_sight(view, unit)
            why = f": {_ON_THE_MOVE}" * any(_out_of_range_on_the_move(unit, e) for e in seen)
            form.say(f"{unit.label} fires if it gets a shot (it has none now{why}).")
        else:
            form.say(f"{unit.label} fires at the best target that it has.")
        return sketch.after(Fire(unit=unit.id))
    second = _ask_split(form, aim, target, options)
    shots = aim.split(target, second) if second else aim.shots(target)
    spotter = None
    if shelled := next((shot.target for shot in shots if shot.weapon.blast), None):
        question = Question("spotter", "Spotter", "Who spots for it?", preset=True)
        spotter = form.one(question, [unit_option(view, u) for u in aim.spotters(shelled)]).id
    for enemy in filter(None, (target, second)):
        chances = prospect(view, [shot for shot in shots if shot.target.id == enemy.id])
        chances += f"; {_ON_THE_MOVE}" * _out_of_range_on_the_move(unit, enemy)
        arrow = Arrow(kind="fire", side=unit.side, points=(unit.at, enemy.at))
        form.say(f"{unit.label} fires at {enemy.label} ({chances}).", arrow)
    split = second.id if second else None
    return sketch.after(Fire(unit=unit.id, target=target.id, split=split, spotter=spotter))


def _ask_split(
    form: Form, aim: Aim, target: Unit, targets: list[Option[Unit | None]]
) -> Unit | None:
    if len({gun.weapon.anti_tank for gun in aim.unit.guns}) < 2:
        return None
    options: list[Option[Unit | None]] = [Option("none", "All at the one target", None)]
    options += [
        Option(
            other.id, f"Also {other.label}", other, "Anti-tank weapons take the vehicle", o.names
        )
        for o in targets
        if (other := o.value) and other.vehicle != target.vehicle
        if len({shot.target.id for shot in aim.split(target, other)}) == 2
    ]
    return form.one(Question("split", "Split fire", "At a second target?", preset=True), options)


FIRE = Action(
    "fire", "Fire", "From where it is", _cannot_fire_now, ask_fire, ("shoot",), field="target"
)


class ShowOdds(Ask[Battle, None]):
    """The chances of one unit's fire at another, from where it stands."""

    def prompt(self, view: Battle, side: int) -> str:
        return "The odds of fire, as things stand."

    def menu(self, form: Form, view: Battle, side: int) -> None:
        aims = (Aim(view, unit) for unit in view.on_table if not view.foes(unit))
        able = sorted((aim.unit for aim in aims if aim.targets()), key=lambda u: u.side != side)
        if not able:
            raise Refused("No unit has a shot.", "Ask again when an enemy is in sight and range.")
        aim = Aim(view, form.one(WHO, [unit_option(view, unit) for unit in able]))
        target = form.one(_TARGET, _targets(aim))
        assert target is not None
        form.focus = aim.unit.id
        arrow = Arrow(kind="fire", side=aim.unit.side, points=(aim.unit.at, target.at))
        form.say(f"{aim.unit.label} at {target.label}.", arrow)
        form.summary += odds.of_fire(aim.shots(target)).lines()

    def apply(self, play: Play[Battle], orders: Mapping[int, None]) -> None:
        """Asking changes nothing."""
