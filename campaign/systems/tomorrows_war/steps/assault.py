"""Close assault: the two checks, the defender's answer, and the last rush."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from pydantic import JsonValue

from campaign.dice.pool import Reason
from campaign.referee.menu import Form, Option, Question
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.orders import Assault
from campaign.systems.tomorrows_war.pickers.places import Planner
from campaign.systems.tomorrows_war.pickers.targets import odds
from campaign.systems.tomorrows_war.procedures import melee, moving, swarming
from campaign.systems.tomorrows_war.procedures.nerve import check_morale, pin
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.rules import aiming, gunnery, morale, refuge
from campaign.systems.tomorrows_war.rules.assault import last_rush
from campaign.systems.tomorrows_war.rules.checks import Check, check, quality
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.steps.asking import Moment
from campaign.systems.tomorrows_war.steps.retreat import ask_way
from campaign.table import paths
from campaign.table.paths import Path
from campaign.text import strong

Response = tuple[Literal["fire", "stand", "flee"], Path]


def launch(play: Play, charger: Unit, defender: Unit, path: Path) -> Assault | None:
    """Test the charger's nerve and then the defender's. Return the charge, unless it balks."""
    roll = _nerve(play, charger, Reason(-defender.armoured, "against armour"))
    result = "goes in" if roll.passed else f"{strong('will not charge')}, and stays where it is"
    text = f"{charger.label} {result}: Quality Check {roll}."
    play.tell("charge", text, brief="" if roll.passed else text, passed=roll.passed)
    if not roll.passed:
        return None
    if moving.keep_pace(play, charger, path) != path:
        play.tell("charge", f"{charger.label} cannot reach the enemy, and stays where it is.")
        return None
    moving.set_off(charger, path)
    charger.turn.charging = True
    reveal(play, defender)
    check_morale(play, defender, morale.dread(charger, defender), charger.at, charger)
    steady = _braces(play, defender)
    turn = defender.turn
    turn.activated = turn.reacted = turn.outdrawn = True
    turn.overwatch = False
    return Assault(charger=charger.id, defender=defender.id, path=path, steady=steady)


def _braces(play: Play, unit: Unit) -> bool:
    """Take a defender's check. Mounted Troops are caught in the saddle, and fail it."""
    riding = marks.has(unit, "riding")
    if not unit.fighters or (riding and not marks.has(unit, "cavalry")):
        return False
    roll = _nerve(play, unit)
    result = "keeps its head" if roll.passed else "is rattled"
    text = f"{unit.label} {result}: Quality Check {roll}."
    play.tell("brace", text, brief="", passed=roll.passed)
    return roll.passed


def _nerve(play: Play, unit: Unit, *modifiers: Reason) -> Check:
    """Roll either side's check. Cavalry in the saddle have a bigger die."""
    horsed = marks.has(unit, "cavalry") and marks.has(unit, "riding")
    notes = (*marks.notes(unit, "quality"), *["Cavalry: die up"] * horsed)
    return check(quality(unit, horsed), play.dice(), *modifiers, notes=notes)


def _assault(battle: Battle) -> Assault:
    if battle.running.assault is None:
        raise ValueError("no one is charging")
    return battle.running.assault


class ReceiveCharge(Moment[Response]):
    """The defender chooses to fire, to stand or to flee."""

    kind: Literal["receive-charge"] = "receive-charge"
    subject = "charges"

    shortcuts = {"react": {}, "fire": {"reaction": "fire"}, "pass": {"reaction": "stand"}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [public.unit(_assault(public).defender).side]

    def prompt(self, view: Battle, side: int) -> str:
        assault = _assault(view)
        return (
            f"{view.unit(assault.charger).label} is charging {view.unit(assault.defender).label}."
        )

    def menu(self, form: Form, view: Battle, side: int) -> Response:
        assault = _assault(view)
        charger, unit = view.unit(assault.charger), view.unit(assault.defender)
        form.focus = unit.id
        form.one(Question("unit", "Unit", ""), [Option(unit.id, unit.label, unit, "", unit.names)])
        rush = paths.point_at(assault.path, last_rush(view, unit, charger, assault.path))
        coming = charger.imagined(rush, charging=not unit.armoured)
        flights = refuge.flights(view, unit, assault.path[-1], steady=assault.steady)
        options: list[Option[Literal["fire", "stand", "flee"]]] = []
        spent = unit.unsupervised and unit.turn.fired
        if assault.steady and not spent and swarming.can_beat_off(view, unit, coming):
            shot = aiming.shot_at(view, unit, coming, defensive=True)
            note = odds(view, shot) if gunnery.dice(shot) else "With its grenades"
            options.append(Option("fire", "Stand and fire", "fire", note))
        note = "Trust to its armour" if unit.armoured else "Fight hand to hand"
        options.append(Option("stand", "Stand without firing", "stand", note))
        if flights:
            shock = "Shaken" if unit.irregular else "Pinned"
            note = "Give up the ground" if assault.steady else f"Give up the ground, and be {shock}"
            options.append(Option("flee", "Flee", "flee", note))
        ours, theirs = len(unit.fighters), len(charger.fighters)
        outnumbered = theirs >= 2 * ours if assault.steady else theirs > ours
        outnumbered = not any(o.key == "fire" for o in options) if unit.armoured else outnumbered
        wish = view.stance(unit).charged
        wish = "flee" if wish == "judgement" and outnumbered else wish
        default = wish if any(option.key == wish for option in options) else None
        response = form.one(Question("reaction", "Answer", "What does it do?", default), options)
        if response != "flee":
            form.say(f"{unit.label} stands{' and fires' if response == 'fire' else ''}.")
            return response, ()
        path = ask_way(form, Planner(Reach(view, unit)), flights)
        form.say(
            f"{unit.label} flees: it {wording.moves(view, unit, path)}.", *wording.plan(unit, path)
        )
        return response, path

    def concerns(self, view: Battle, side: int) -> Iterable[Unit]:
        return [view.unit(_assault(view).defender)]

    def habits(
        self, view: Battle, side: int, order: Response
    ) -> Iterable[tuple[Unit, str, JsonValue]]:
        # A unit that was too rattled to fire has not chosen to hold its fire.
        response = "fire" if order[0] == "stand" and not _assault(view).steady else order[0]
        return [(unit, "charged", response) for unit in self.concerns(view, side)]

    def apply(self, play: Play, orders: Mapping[int, Response]) -> None:
        assault = _assault(play.state)
        unit = play.state.unit(assault.defender)
        assault.response, path = orders[unit.side]
        path = moving.keep_pace(play, unit, path) if path else ()
        if len(path) == 1:  # It has failed a check to move at all.
            assault.response = "stand"
        elif path:
            moving.dash(play, unit, path, "flees to")
            if unit.fighters and not assault.steady:
                result = pin(play, unit).replace("Pull Back", "regroup")
                play.tell("flight", f"{unit.label} {strong(result)}.")


class CloseIn(Step):
    """Defensive fire, and then contact. A charger that loses its nerve never left its place."""

    kind: Literal["close-in"] = "close-in"

    def run(self, play: Play) -> None:
        battle = play.state
        assault, battle.running.assault = _assault(battle), None
        charger, defender = battle.unit(assault.charger), battle.able(assault.defender)
        distance = paths.length(assault.path)
        if defender and assault.response == "fire" and _comes_on(charger):
            charger.turn.charging = not defender.armoured  # Armour's fire is ordinary fire.
            rush = last_rush(battle, defender, charger, assault.path)
            with moving.passing(charger, assault.path, rush):
                swarming.beat_off(play, defender, charger)
            distance = distance if charger.fighters else rush
        charger.turn.charging = False
        if charger.fighters and not _comes_on(charger):
            play.tell("repulse", f"The charge of {charger.label} {strong('is broken')}.")
            return
        went = moving.travel(play, charger, paths.between(assault.path, 0, distance))
        met = defender and assault.response != "flee" and charger.touches(defender)
        closes = (
            f"climbs on to {defender.label}"
            if defender and defender.armoured
            else "closes hand to hand"
        )
        result = closes if met else "finds no one to fight"
        text = f"{charger.label} {result}." if charger.fighters else ""
        play.tell("move", text, arrows=wording.trail(charger, went), unit=charger.id)
        moving.take_risks(play, charger, went)
        if defender and defender.fighters and met and _comes_on(charger):
            (swarming.attack if defender.armoured else melee.fight)(play, charger, defender)


def _comes_on(charger: Unit) -> bool:
    return bool(charger.fighters) and charger.turn.setback is None
