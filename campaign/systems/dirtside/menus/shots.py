"""Asking what a unit fires at. One target serves for all of it, unless each shot is chosen."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import replace
from functools import partial

from campaign.kit.commands import WHO, unit_option
from campaign.referee.menu import Form, Option, Question
from campaign.referee.odds import Odds
from campaign.referee.scene import Arrow
from campaign.referee.step import Ask, Play
from campaign.refusal import Refused
from campaign.systems.dirtside import wording
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.forces import Unit
from campaign.systems.dirtside.menus.sketch import Sketch, activated
from campaign.systems.dirtside.rules import aiming
from campaign.systems.dirtside.rules.aiming import HOLD, Aim, Sighted
from campaign.systems.dirtside.steps.firing import Fire
from campaign.text import counted, listed

#: As a target: whatever each element does the most harm to.
ANY = "any"
_AUTO = "auto"
_NO_SHOT = "is out of sight, range or arc, or proof against its weapons"


def cannot_fire(sketch: Sketch, *, now: bool) -> str:
    """Return why a unit cannot fire. If that is to be `now`, it must have a shot."""
    unit = sketch.unit
    if why := aiming.silenced(unit):
        return why
    if not any(element.arms for element in unit.elements):
        return "has nothing to fire"
    blind = now and not sketch.planning and not Aim(sketch.view, unit).options
    return "has no shot from where it is" * blind


def ask_fire(
    form: Form,
    sketch: Sketch,
    intends: Mapping[str, float] | None = None,
    *,
    optional: bool = False,
) -> Fire | None:
    """Ask for a unit's fire, and say it. If it is `optional`, it is preset and may be withheld."""
    unit = sketch.unit
    aim = form.once(Aim, sketch.view, unit.copied(), None, intends)
    options = form.once(_targets, aim, sketch.planning)
    cease: Option[str | None] = Option(HOLD, "Hold fire", HOLD)
    preset = optional or (len(options) < 3 and not sketch.planning)
    question = Question("target", "Target", "At which unit?", preset=preset)
    others = ruled_out(sketch.view, unit, [option.key for option in options], _NO_SHOT)
    barred = [Option(o.key, o.label, o.key, aliases=o.aliases, barred=o.barred) for o in others]
    target = form.one(question, [*options, *[cease] * optional, *barred])
    if target == HOLD:
        return None
    picks = _ask_picks(form, aim)
    _say(form, aim, aim.volley(target, picks), target, planning=sketch.planning)
    return Fire(unit=unit.id, target=target, picks=picks, intends=dict(intends or {}))


def ruled_out(view: Battle, unit: Unit, able: Collection[str], why: str) -> Iterator[Option[Unit]]:
    """Yield each other enemy that a unit might be told to attack, barred with the reason."""
    gone = [enemy for enemy in view.units if enemy.side != unit.side and enemy.fate]
    for enemy in (*view.shown(1 - unit.side), *gone):
        if enemy.id not in able:
            cause = f"{enemy.label} {'is no longer on the table' if enemy.fate else why}."
            yield replace(unit_option(view, enemy), barred=Refused(cause, "Choose another target."))


def _targets(aim: Aim, planning: bool) -> list[Option[str | None]]:
    enemies = aim.enemies
    if planning:
        enemies += [e for e in aim.view.shown(1 - aim.unit.side) if e not in enemies]
    options: list[Option[str | None]] = [
        Option(ANY, "The best targets", None, partial(_note, aim, None))
    ]
    return options + [
        Option(e.id, e.label, e.id, partial(_note, aim, e.id), e.names) for e in enemies
    ]


def _note(aim: Aim, target: str | None) -> str:
    return wording.prospect(aim.volley(target), target)


def _ask_picks(form: Form, aim: Aim) -> dict[str, str]:
    if sum(map(len, aim.options.values())) < 2:
        return {}
    ways = [
        Option("spread", "Shared out", False, "To do the most harm"),
        Option("each", "Choose each shot", True),
    ]
    picks: dict[str, str] = {}
    each = form.one(Question("shots", "Shots", "Who fires at what?", preset=True), ways)
    for firer, sighted in aim.options.items() if each else ():
        shots = {option.key: option for option in sighted}
        options = [
            Option(_AUTO, "Shared out", _AUTO),
            *(
                Option(k, k.replace(" ", " with ", 1), k, partial(wording.odds_of, o))
                for k, o in shots.items()
            ),
            Option(HOLD, "Hold fire", HOLD),
        ]
        with form.group(firer, firer):
            picks[firer] = form.one(Question("shot", "Shot", "At what?", preset=True), options)
    return {firer: pick for firer, pick in picks.items() if pick != _AUTO}


def _say(
    form: Form, aim: Aim, volley: list[Sighted], target: str | None, *, planning: bool
) -> None:
    unit, enemies = aim.unit, {option.enemy.id: option.enemy for option in volley}
    if target and target not in enemies:
        named = aim.view.unit(target).label
        form.say(f"{_subject(form, unit)} fires at {named}, if it has a shot by then.")
    elif not volley and planning:
        form.say(f"{_subject(form, unit)} fires at the best target that it has by then, if any.")
    elif not volley:
        form.say(f"{_subject(form, unit)} has no shot from there, as things stand.")
    for enemy in enemies.values():
        arrow = Arrow(kind="fire", side=unit.side, points=(unit.at, enemy.at))
        odds = wording.prospect(volley, enemy.id)
        form.say(f"{_subject(form, unit)} fires at {enemy.label} ({odds}).", arrow)
    near = (pair for option in volley for pair in aiming.splashed(aim.view, option.shot))
    if friends := listed(dict.fromkeys(own.label for own, _ in near if own.side == unit.side)):
        form.say(f"Its salvo may splash {friends}.")


def _subject(form: Form, unit: Unit) -> str:
    """Return what to call a unit, which the order's last sentence may have named already."""
    named = form.summary and form.summary[-1].startswith((f"{unit.label} ", "It "))
    return "It" if named else unit.label


class ShowOdds(Ask[Battle, None]):
    """The chances of one unit's fire at another, from where it stands."""

    def prompt(self, view: Battle, side: int) -> str:
        return "The odds of fire, as things stand."

    def menu(self, form: Form, view: Battle, side: int) -> None:
        aims = form.once(_aims, view)
        if not aims:
            raise Refused("No unit has a shot.", "Ask again when an enemy is in sight and range.")
        able = sorted((aim.unit for aim in aims.values()), key=lambda unit: unit.side != side)
        aim = aims[form.one(WHO, [unit_option(view, view.unit(unit.id)) for unit in able]).id]
        options = [
            Option(e.id, e.label, e, partial(_note, aim, e.id), e.names) for e in aim.enemies
        ]
        target: Unit = form.one(Question("target", "Target", "At which unit?"), options)
        volley = [option for option in aim.volley(target.id) if option.enemy.id == target.id]
        form.focus = aim.unit.id
        arrow = Arrow(kind="fire", side=aim.unit.side, points=(aim.unit.at, target.at))
        form.say(f"{aim.unit.label} at {target.label}.", arrow)
        lines = [
            f"{wording.aimed(o.shot)}: {wording.working(o.shot)}. {o.chances.kill:.0%} to kill."
            for o in volley
        ]
        if any(option.shot.weapon.kind.method == "missile" for option in volley):
            lines.append("This is before any ADS.")
        if any(option.shot.in_firefight for option in volley):
            lines.append("This is if the firefight is fully effective.")
        shots = counted(len(volley), "shot")
        form.summary += Odds("elements destroyed", aiming.losses(volley), shots, lines).lines()

    def apply(self, play: Play[Battle], orders: Mapping[int, None]) -> None:
        """Asking changes nothing."""


def _aims(view: Battle) -> dict[str, Aim]:
    aims = (Aim(view, activated(view, unit, planning=False).unit) for unit in view.on_table)
    return {aim.unit.id: aim for aim in aims if aim.options}
