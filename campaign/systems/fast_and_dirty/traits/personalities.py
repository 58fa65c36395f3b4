"""Personalities: single figures of a squad, who help it for as long as they are fit."""

from functools import partial
from typing import ClassVar, Literal

from campaign.kit.actions import first_of
from campaign.kit.commands import unit_option
from campaign.kit.topics import Topics, topic
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.command import RESPONSE
from campaign.systems.fast_and_dirty.advanced.moments import Preliminary, own_dice
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Trial
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import trait
from campaign.systems.fast_and_dirty.menus.sketch import Action, Asking, Sketch
from campaign.systems.fast_and_dirty.orders import Deed
from campaign.systems.fast_and_dirty.rules.morale import MORALE
from campaign.systems.fast_and_dirty.rules.quality import Test
from campaign.systems.fast_and_dirty.steps import testing
from campaign.systems.fast_and_dirty.steps.acting import STEADY
from campaign.systems.fast_and_dirty.topics import fields

personality = partial(trait, holder="figure")
_LUCKY = "Lucky"
#: A roll is poor if its best die is no more than this.
_POOR = 3


def _motivate(play: Play[Battle], trial: Trial, test: Test) -> Test:
    failed = trial.purpose == MORALE and test.successes < STEADY
    return testing.again(play, trial.unit, test, 1, "Motivator") if failed else test


def _keen(trial: Trial, *orders: str) -> bool:
    """Return whether a unit still has its luck, and means to use it."""
    unit = trial.unit
    willing = _LUCKY in unit.moods or trial.battle.stance(unit, "lucky") in orders
    return willing and _LUCKY not in unit.used


def _retest(play: Play[Battle], trial: Trial, test: Test) -> Test:
    routs = trial.purpose == MORALE and not test.successes
    fails = test.successes < (STEADY if test.size > 2 else 1)
    if not (fails and _keen(trial, "any", "poor", *["rout"] * routs)):
        return test
    trial.unit.use(_LUCKY)
    return testing.again(play, trial.unit, test, test.dice, _LUCKY)


def _reroll(play: Play[Battle], trial: Trial, faces: list[int]) -> list[int]:
    unit = trial.unit
    if not (faces and max(faces) <= _POOR and _keen(trial, "poor")):
        return faces
    unit.use(_LUCKY)
    text = f"{unit.label} is Lucky, and rolls its {' '.join(map(str, faces))} again."
    play.tell("lucky", text, brief="", to=play.state.audience(unit))
    return own_dice(play, unit, len(faces))


class TrustLuck(Preliminary):
    """A unit will spend its luck on any bad roll in this activation."""

    kind: Literal["trust-luck"] = "trust-luck"

    def run(self, play: Play[Battle]) -> None:
        if unit := play.state.able(self.unit):
            unit.moods += (_LUCKY,)


def _ask_luck(asking: Asking, sketch: Sketch) -> Sketch:
    unit = sketch.unit
    if _LUCKY in unit.used or not unit.position:
        return sketch
    options = [
        Option("usual", "As its standing order says", False),
        Option("now", "On a bad roll for this order", True, "Fire, an assault or first aid"),
    ]
    if not asking.form.one(Question("luck", "Luck", "When is it used?", preset=True), options):
        return sketch
    asking.form.say("Its Lucky trooper rerolls the first bad roll.")
    return sketch.after(TrustLuck(unit=unit.id))


class Jam(Deed):
    """An Intruder tries to cut an enemy's comms. On a 1 he is shut out for good."""

    kind: Literal["jam"] = "jam"
    bold: ClassVar[bool] = True

    target: str

    def run(self, play: Play[Battle]) -> None:
        unit, target = play.state.able(self.unit), play.state.able(self.target)
        if not (unit and target):
            return
        test = testing.roll(play, unit, "intrusion")
        burnt = test.faces == (1,)
        target.jammed |= bool(test.successes) and not burnt
        if burnt:
            unit.use("Intruder")
        result = (
            "is shut out for good"
            if burnt
            else f"jams {target.label}"
            if test.successes
            else "fails"
        )
        testing.tell(play, unit, "intrusion", test, result)


def _hackable(sketch: Sketch) -> list[Unit]:
    return [
        e for e in sketch.view.known_enemies(sketch.unit) if not sketch.view.has(e, "Primitive")
    ]


def _cannot_jam(sketch: Sketch) -> str:
    return first_of(
        ("Intruder" in sketch.unit.used, "has been shut out"),
        (not _hackable(sketch), "has no one to jam"),
    )


def _ask_jam(form: Form, sketch: Sketch) -> Sketch:
    unit, options = sketch.unit, [unit_option(sketch.view, enemy) for enemy in _hackable(sketch)]
    target = form.one(Question("jam", "Jam", "Whose comms?"), options)
    form.say(f"The Intruder of {unit.label} tries to jam {target.label}.")
    return sketch.after(Jam(unit=unit.id, target=target.id), busy=unit.busy + 1)


TRAITS = (
    personality(
        "Brawler",
        "He has one more kill die.",
        points.KILL_DICE.add(lambda case: sum(f.personality == "Brawler" for f in case.unit.fit)),
    ),
    personality("Knife Fighter", "It has +1 in assaults on troops.", points.ASSAULT.add(1)),
    personality(
        "Sharpshooter", "It has +1 Damage.", points.DAMAGE.add(1, lambda hit: not hit.unit.vehicle)
    ),
    personality("Trigger Happy", "It has +1 Fire Effect.", points.FIRE_EFFECT.add(1)),
    personality(
        "Comms",
        "It has +1 for Command Response, and for calling artillery.",
        points.TEST_BONUS.add(1, lambda trial: trial.purpose == RESPONSE),
    ),
    personality("Medic", "He treats two wounded with no helper, and adds 1 to recovery rolls."),
    personality(
        "Motivator",
        "One die of a failed morale test is rolled again.",
        points.RETEST.change(_motivate),
    ),
    personality(
        "Lucky",
        "Once a game it rolls again: for a test, Fire Effect, an assault or first aid.",
        points.PRELUDE.change(_ask_luck),
        points.RETEST.change(_retest),
        points.REROLL.change(_reroll),
    ),
    personality(
        "Intruder",
        """As part of a Command action, he can pass a Quality test to jam a unit's comms or to \
uncover a hidden marker. On a 1 he can never do so again.""",
        points.DUTIES.has(Action("jam", "Jam comms", "The rest may fire", _cannot_jam, _ask_jam)),
    ),
)
TOPICS: Topics = {
    "lucky": topic(
        "A Lucky trooper",
        ("rout", "Save it to avert a rout"),
        ("any", "Use it on any failed test"),
        ("poor", "Use it on any bad roll", "A failed test, or no die above 3"),
    ).only(fields("Lucky")),
}
