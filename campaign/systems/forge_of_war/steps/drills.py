"""Changes of stance and of readiness, which need no dice."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from campaign.referee.menu import Form, Question
from campaign.referee.step import Play, Step
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules.shooting import HASTY_COVER

Name = Literal["set-up", "cover", "cautious", "stand", "hide", "rise", "dismount", "mount"]


class Change(NamedTuple):
    """What a drill does to a unit, and how to say so."""

    told: str
    make: Callable[[Unit], None]


def _sets(name: str, value: bool) -> Callable[[Unit], None]:
    return lambda unit: setattr(unit, name, value)


def _cover(unit: Unit) -> None:
    unit.covering, unit.hiding = HASTY_COVER if unit.moved else 0, False


def _hide(unit: Unit) -> None:
    unit.covering, unit.hiding = None, True


def _change_seat(unit: Unit) -> None:
    assert unit.other_profile is not None
    unit.profile, unit.other_profile = unit.other_profile, unit.profile
    unit.cautious = unit.hiding = False


DRILLS: Mapping[Name, Change] = {
    "set-up": Change("sets up its heavy weapons", _sets("deployed", True)),
    "cover": Change("stands ready to give covering fire", _cover),
    "cautious": Change("goes Cautious", _sets("cautious", True)),
    "stand": Change("stops being Cautious", _sets("cautious", False)),
    "hide": Change("goes into Hiding", _hide),
    "rise": Change("comes out of Hiding", _sets("hiding", False)),
    "dismount": Change("dismounts", _change_seat),
    "mount": Change("mounts up", _change_seat),
}


class Drill(Step[Battle]):
    """A unit changes its stance or its readiness."""

    kind: Literal["drill"] = "drill"
    unit: str
    drill: Name

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.free(self.unit)
        if unit and (self.drill != "mount" or battle.ground.bears(unit.at, "mounted")):
            told, make = DRILLS[self.drill]
            make(unit)
            play.tell("drill", f"{unit.label} {told}.", to=battle.audience(unit), unit=unit.id)


def ask_hide(form: Form, view: Battle, usual: str) -> bool:
    """Ask whether a unit ends up Hiding, which costs no action."""
    question = Question("hide", "Afterwards", "Does it end up Hiding?", usual, preset=True)
    return bool(form.one(question, view.topics["hide"].choices) == "yes")
