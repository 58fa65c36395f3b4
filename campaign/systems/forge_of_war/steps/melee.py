"""Rounds of close combat."""

from collections.abc import Mapping
from typing import Literal

from campaign.kit import placing
from campaign.kit.asking import Habits, UnitMoment
from campaign.kit.commands import unit_option
from campaign.model import Frozen
from campaign.referee.menu import Form, Question
from campaign.referee.step import Play, Step
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules import damage, melee
from campaign.systems.forge_of_war.rules.melee import Defences
from campaign.systems.forge_of_war.steps.suffering import Suffer
from campaign.systems.forge_of_war.wording import dice_and_damage
from campaign.text import strong


class Blow(Frozen):
    """One unit's attacks on another, which may just have been charged."""

    unit: str
    target: str
    charged: Defences | None = None


class Blows(Step[Battle]):
    """Attacks that are made at the same moment."""

    kind: Literal["blows"] = "blows"
    blows: tuple[Blow, ...]

    def run(self, play: Play[Battle]) -> None:
        battle, harms = play.state, []
        for blow in self.blows:
            unit, target = battle.able(blow.unit), battle.able(blow.target)
            if not (unit and target and melee.can_harm(unit, target)):
                continue
            attack = melee.attack(unit, target, damage.arc(target, unit.at), blow.charged)
            struck = attack.roll(play.dice())
            harm = damage.harm(target, struck.margins)
            play.tell(
                "blows",
                dice_and_damage(struck, target),
                brief=f"{attack.name}: {strong(harm)}.",
                unit=unit.id,
                target=target.id,
                attack=[attack.dice, attack.needs.total],
            )
            harms += [Suffer(unit=target.id, harm=harm, by=unit.id)] * bool(harm)
        play.then(*harms)


class Contact(Step[Battle]):
    """A charge gets home, unless its target has gone, and a round is fought at once."""

    kind: Literal["contact"] = "contact"
    unit: str
    target: str
    defences: Defences

    def run(self, play: Play[Battle]) -> None:
        unit, target = play.state.free(self.unit), play.state.able(self.target)
        if not unit:
            return
        if not (target and unit.touches(target)):
            play.tell("charge", f"The charge of {unit.label} meets no one.", unit=unit.id)
            return
        for each, other in ((unit, target), (target, unit)):
            placing.reveal(play, each)
            each.cautious, each.concealed = False, False
            if melee.locks(unit, target):
                earlier = (foe for foe in each.engaged if foe != other.id)
                each.covering, each.engaged = None, (*earlier, other.id)
        unit.hiding = False
        target.sheltered = {**target.sheltered, unit.id: self.defences.cover}
        first = self.defences.strike_first(unit) and melee.can_harm(target, unit)
        told = ", which strikes first from its cover" * first
        text = f"{strong(unit.label)} charges home on {target.label}{told}."
        play.tell("charge", text, unit=unit.id, target=target.id)
        play.then(round_of(unit, target, self.defences), StandUp(unit=target.id))


class StandUp(Step[Battle]):
    """Troops who were caught Hiding get to their feet after the first round."""

    kind: Literal["stand-up"] = "stand-up"
    unit: str

    def run(self, play: Play[Battle]) -> None:
        play.state.unit(self.unit).hiding = False


class Round(UnitMoment[Battle, str]):
    """A unit is attacked, and picks whom to strike if it has several foes."""

    kind: Literal["round"] = "round"
    subject = "whom to strike"
    blow: Blow

    def prompt(self, view: Battle, side: int) -> str:
        return f"{view.unit(self.unit).label} is attacked by {view.unit(self.blow.unit).label}."

    def menu(self, form: Form, view: Battle, side: int) -> str:
        unit = view.unit(self.unit)
        foe = ask_foe(form, view, unit) if view.foes(unit) else view.unit(self.blow.unit)
        form.say(f"{unit.label} strikes {foe.label}.")
        return foe.id

    def habits(self, view: Battle, order: str) -> Habits:
        first = view.unit(self.unit).engaged[:1] == (order,)
        return [(self.unit, "foe", "first" if first else "weakest")]

    def apply(self, play: Play[Battle], orders: Mapping[int, str]) -> None:
        blow, reply = self.blow, Blow(unit=self.unit, target=orders[self.side])
        if blow.charged and blow.charged.strike_first(play.state.unit(blow.unit)):
            play.then(Blows(blows=(reply,)), Blows(blows=(blow,)))
        else:
            play.then(Blows(blows=(blow, reply)))


def round_of(unit: Unit, target: Unit, charged: Defences | None = None) -> Round:
    """Return a round of close combat that one unit brings on."""
    blow = Blow(unit=unit.id, target=target.id, charged=charged)
    return Round(side=target.side, unit=target.id, blow=blow)


def ask_foe(form: Form, view: Battle, unit: Unit) -> Unit:
    """Ask which of the enemies that it is locked with a unit strikes."""
    foes = view.foes(unit)
    usual = min(foes, key=lambda foe: foe.alive) if view.stance(unit, "foe") != "first" else foes[0]
    question = Question("target", "Target", "Whom does it strike?", usual.id)
    return form.one(question, [unit_option(view, foe) for foe in foes])
