"""The start of a turn's first aid, and calling a medic for it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from pydantic import JsonValue

from campaign.referee.event import STANDING_ORDERS
from campaign.referee.menu import NONE, Form, Option, Question
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.procedures import custody, first_aid, irregulars
from campaign.systems.tomorrows_war.rules import casualties
from campaign.systems.tomorrows_war.rules.movement import RAPID
from campaign.systems.tomorrows_war.steps.asking import Moment
from campaign.systems.tomorrows_war.steps.care import Tend
from campaign.text import counted, inches

#: The unit in need, the unit that the medic is with, and the medic.
Call = tuple[str, str, str]


class CallMedic(Moment[Sequence[Call]]):
    """A unit with figures down may have a medic within a Rapid move come to it, and stay."""

    kind: Literal["call-medic"] = "call-medic"
    subject = "medics"

    shortcuts = {"firstaid": {}, "pass": {"unit": NONE}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [side for side in (0, 1) if _in_need(public, side)]

    def prompt(self, view: Battle, side: int) -> str:
        return "First aid is about to be given. A medic saves more lives."

    def menu(self, form: Form, view: Battle, side: int) -> Sequence[Call]:
        needy = _in_need(view, side)
        options = [Option(u.id, u.label, u, f"{_down(u)} down", u.names) for u in needy]
        everyone = "+".join(u.id for u in needy if view.stance(u).medic == "yes") or NONE
        question = Question("unit", "Who calls", "Which units call a medic?", everyone, True)
        calls: list[Call] = []
        for unit in form.several(question, options):
            medics = [
                Option(medic.id, medic.name, (source, medic), inches(unit.range_to(source)))
                for source, medic in _medics(view, unit)
                if source.id not in (call[1] for call in calls)
            ]
            if medics:
                with form.group(unit.id, unit.label):
                    question = Question("care", "Medic", "Which medic?", preset=True)
                    source, medic = form.one(question, medics)
                calls.append((unit.id, source.id, medic.id))
                down = counted(_down(unit), "figure")
                form.say(f"{medic.name} leaves {source.label} for {unit.label}, with {down} down.")
        if not calls:
            form.say("No medic is called.")
        return calls

    def concerns(self, view: Battle, side: int) -> Iterable[Unit]:
        return _in_need(view, side)

    def habits(
        self, view: Battle, side: int, order: Sequence[Call]
    ) -> Iterable[tuple[Unit, str, JsonValue]]:
        return [(unit, "medic", "yes" if order else "no") for unit in _in_need(view, side)]

    def apply(self, play: Play, orders: Mapping[int, Sequence[Call]]) -> None:
        battle = play.state
        for unit_id, source_id, medic_id in (call for calls in orders.values() for call in calls):
            unit, source = battle.unit(unit_id), battle.unit(source_id)
            medic = next(figure for figure in source.figures if figure.id == medic_id)
            text = f"{medic.name} runs from {source.label} to {unit.label}, to give first aid."
            play.tell("medic", text)
            custody.pass_on_weapons(source, leaving=[medic])
            custody.transfer(battle, source, [medic], unit)


class FirstAid(Step):
    """Everyone who is down, and has someone to tend them, learns how badly they are hurt."""

    kind: Literal["first-aid"] = "first-aid"

    def run(self, play: Play) -> None:
        battle = play.state
        for unit in battle.present:
            irregulars.carry_off(play, unit)
        hurt = sorted(filter(_down, battle.present), key=lambda unit: not unit.fighters)
        rounds, busy = [], set()
        for unit in hurt:
            if carer := casualties.carer(battle, unit):
                rounds.append((unit, casualties.has_medic(carer) and carer.id not in busy))
                busy |= set() if "advanced-first-aid" in carer.traits else {carer.id}
        for unit, advanced in rounds:
            first_aid.take_stock(play, unit, first_aid.treat(play, unit, advanced=advanced))
            walking = [figure for figure in unit.fighters if figure.wound == "light"]
            sends = battle.stance(unit).walking == "send-back" and not (
                unit.hidden or unit.aboard or unit.hull
            )
            if sends and 0 < len(walking) < len(unit.fighters):
                figures = tuple(figure.id for figure in walking)
                deed = Tend(unit=unit.id, deed="send-back", figures=figures)
                text = f"Your standing orders: {deed.told(battle)}"
                play.tell(STANDING_ORDERS, text, brief="", to=unit.side)
                play.then(deed)


def _down(unit: Unit) -> int:
    return sum(figure.down > 0 for figure in unit.figures)


def _in_need(view: Battle, side: int) -> list[Unit]:
    """Return the units that could call a medic, those with the most down first."""
    units = (u for u in view.force(side) if _down(u) and not (u.hidden or casualties.has_medic(u)))
    units = (unit for unit in units if "cavemen-casevac" not in unit.traits and not unit.vehicle)
    callers = (unit for unit in units if casualties.carer(view, unit) and _medics(view, unit))
    return sorted(callers, key=_down, reverse=True)


def _medics(view: Battle, unit: Unit) -> list[tuple[Unit, Figure]]:
    """Return the medics in reach who have no patients, and leave no one helpless by going."""
    return [
        (source, figure)
        for source in sorted(view.fighting(unit.side), key=unit.range_to)
        if unit.range_to(source) <= RAPID and not (source.hidden or source.hull or _down(source))
        if (source.lone or len(source.fighters) > 1) and source.irregular == unit.irregular
        for figure in source.fighters
        if figure.role == "medic"
    ]
