"""Hits on infantry: each is saved in turn, with whatever Luck and Valor can do for it."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Literal

from pydantic import JsonValue

from campaign.kit import placing
from campaign.referee.menu import Form, Option
from campaign.systems.platoon_scale.battle import Battle, Play
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.rules import saves, terrain
from campaign.systems.platoon_scale.rules.dice import Die, Throw, shown, successes
from campaign.systems.platoon_scale.rules.saves import Hit
from campaign.systems.platoon_scale.steps import valor
from campaign.systems.platoon_scale.steps.asking import NO, Moment, Next, Stance, Step
from campaign.text import counted, strong


def take(unit: Unit, hits: Sequence[Hit], by: str = "") -> list[Next]:
    """Return the steps in which a unit saves some hits. The unit that they are `by` may press."""
    if not hits:
        return []
    chosen = any(hit.figure is None for hit in hits) and len({f.grade for f in unit.living}) > 1
    if chosen:
        return [Casualty(side=unit.side, unit=unit.id, hits=tuple(hits), by=by)]
    return _saves(unit.id, hits, by, "troops")


def _saves(unit: str, hits: Sequence[Hit], by: str, line: str) -> list[Next]:
    each = (Save(unit=unit, hit=hit, by=by, line=line) for hit in saves.in_order(hits))
    return [*each, SaveResults(unit=unit)]


class Casualty(Stance):
    """A unit of mixed figures says who is first in line."""

    kind: Literal["casualty"] = "casualty"
    subject, question = "who takes hits", "Who takes them first?"
    hits: tuple[Hit, ...]
    by: str

    def prompt(self, view: Battle, side: int) -> str:
        loose = sum(hit.figure is None for hit in self.hits)
        blast = ", besides the blast" if loose < len(self.hits) else ""
        return f"{view.unit(self.unit).label} has {counted(loose, 'hit')} to save{blast}."

    def minor(self, public: Battle) -> bool:
        return True

    def apply(self, play: Play, orders: Mapping[int, JsonValue]) -> None:
        play.then(*_saves(self.unit, self.hits, self.by, str(orders[self.side])))


class Save(Step):
    """One armor save."""

    kind: Literal["save"] = "save"
    unit: str
    hit: Hit
    by: str
    line: str

    def run(self, play: Play) -> None:
        battle, unit = play.state, play.state.unit(self.unit)
        if unit.fate or (place := saves.victim(unit, self.hit, self.line)) is None:
            return
        figure, attacker = unit.figures[place], battle.able(self.by)
        die = Die.rolled(play.dice(), saves.needed(unit, figure, self.hit))
        battle.throw = Throw(unit=unit.id, purpose="save", dice=[die], figure=place)
        pressed = valor.offer(attacker) if attacker and attacker.side != unit.side else []
        luck = [Luck(side=unit.side, unit=unit.id)] * bool(figure.luck)
        play.then(*pressed, *luck, *valor.offer(unit), Wound())


class Luck(Moment[bool]):
    """A hero whose save has failed may try again, a point at a time."""

    kind: Literal["luck"] = "luck"
    subject = "Luck"

    def prompt(self, view: Battle, side: int) -> str:
        unit, throw = view.unit(self.unit), view.thrown
        hero = unit.figures[throw.figure]
        fails = f"{hero.name} of {unit.label} fails to save"
        return f"{fails}. {shown(throw.dice)}. Luck left: {hero.luck}."

    def menu(self, form: Form, view: Battle, side: int) -> bool:
        unit, options = (
            view.unit(self.unit),
            [Option(NO, "Keep the Luck", False, "The hero takes the wound")],
        )
        if unit.figures[view.thrown.figure].luck and not successes(view.thrown.dice):
            options.insert(0, Option("yes", "Spend 1 Luck", True, "Roll again: saved on 6+"))
        return self.choose(form, view, "Spend Luck?", options, view.stance(unit, "luck"))

    def habits(self, view: Battle, order: bool) -> Iterable[tuple[str, str, JsonValue]]:
        return [(self.unit, "luck", "yes" if order else NO)]

    def apply(self, play: Play, orders: Mapping[int, bool]) -> None:
        if orders[self.side]:
            throw = play.state.thrown
            play.state.unit(self.unit).figures[throw.figure].luck -= 1
            throw.dice.append(Die.rolled(play.dice(), saves.LUCK))
            play.then(self)


class Wound(Step):
    """A save that has failed for good costs a wound."""

    kind: Literal["wound"] = "wound"

    def run(self, play: Play) -> None:
        battle, throw = play.state, play.state.thrown
        battle.unit(throw.unit).figures[throw.figure].hurt += not successes(throw.dice)
        battle.untold.append(throw)
        battle.throw = None


class SaveResults(Step):
    """Tells of a unit's saves together, and takes it off if no one is left."""

    kind: Literal["save-results"] = "save-results"
    unit: str

    def run(self, play: Play) -> None:
        battle, unit = play.state, play.state.unit(self.unit)
        throws, battle.untold = [t for t in battle.untold if t.unit == unit.id], []
        if not throws:
            return
        wounded = [throw.figure for throw in throws if not successes(throw.dice)]
        dice, toll = shown([d for throw in throws for d in throw.dice]), saves.toll(unit, wounded)
        text = f"{unit.label} saves. {dice} → {toll}."
        play.tell("saves", text, brief=f"{unit.label}: {toll}.", unit=unit.id, wounds=len(wounded))
        if not unit.alive:
            placing.take_off(battle, unit, "destroyed")
            play.tell(
                "destroyed",
                f"{strong(unit.label)} is {'destroyed' if unit.hull else 'wiped out'}.",
                unit=unit.id,
            )


def brave_the_ground(play: Play, unit: Unit) -> None:
    """Roll for each figure of an infantry unit that has ended its move in dangerous terrain."""
    if unit.position and not unit.hull and (found := terrain.danger_at(play.state, unit.at)):
        dice = [Die.rolled(play.dice(), terrain.FOOTING) for _ in unit.living]
        valor.throw(play, unit, "test", dice, HazardResult(feature=found.name))


class HazardResult(Step):
    """Those whom dangerous terrain has caught must save."""

    kind: Literal["hazard-result"] = "hazard-result"
    feature: str

    def run(self, play: Play) -> None:
        battle, dice = play.state, play.state.thrown.dice
        unit = battle.unit(battle.thrown.unit)
        every = saves.each(unit, Hit(ap=battle.hazards.get(self.feature, 0)))
        hits = [hit for hit, die in zip(every, dice, strict=True) if not die.passes]
        rolled = f"{shown(dice)} → {counted(len(hits), 'hit')}"
        play.tell("hazard", f"{unit.label} braves {self.feature}. {rolled}.", brief="")
        play.then(*take(unit, hits))
