"""The actions that change a unit's stance or its readiness."""

from collections.abc import Callable
from functools import partial

from campaign.kit.actions import first_of
from campaign.referee.menu import Form
from campaign.systems.forge_of_war.menus import shots
from campaign.systems.forge_of_war.menus.sketch import Action, Sketch
from campaign.systems.forge_of_war.steps.drills import DRILLS, Drill, Name


def perform(name: Name, form: Form, sketch: Sketch, actions: int = 1) -> Sketch:
    """Say a drill, and return the sketch with it done."""
    unit, (told, make) = sketch.unit.model_copy(), DRILLS[name]
    make(unit)
    form.say(f"{unit.label} {told}.")
    return sketch.after(Drill(unit=unit.id, drill=name), actions=actions, unit=unit)


def _action(name: Name, label: str, note: str, why: Callable[[Sketch], str]) -> Action:
    def objection(sketch: Sketch) -> str:
        return "is aboard a vehicle" if sketch.unit.aboard else why(sketch)

    return Action(name, label, note, objection, partial(perform, name))


def _cannot_cover(sketch: Sketch) -> str:
    return shots.cannot_shoot(sketch) or first_of(
        (not sketch.view.options.covering_fire, "cannot give covering fire in this battle"),
        (all(gun.weapon.blast for gun in sketch.unit.guns), "has only indirect weapons"),
    )


def _cannot_mount(sketch: Sketch) -> str:
    return first_of(
        (not sketch.unit.dismounted or "dismount" in sketch.taken, "has no mounts waiting"),
        (not sketch.view.ground.bears(sketch.unit.at, "mounted"), "cannot ride here"),
    )


SET_UP = _action(
    "set-up",
    "Set up heavy weapons",
    "So that they can fire",
    lambda s: "has nothing to set up" * (s.unit.deployed or not s.unit.burdened),
)
COVER = _action(
    "cover", "Covering fire", "Fire when an enemy moves; -2 if it has moved", _cannot_cover
)
GO_CAUTIOUS = _action(
    "cautious",
    "Go Cautious",
    '+1 AV, -1 SV, and moves of 3"',
    lambda s: "cannot go Cautious" * (s.unit.cautious or not s.view.takes_stances(s.unit)),
)
STAND = _action(
    "stand",
    "Stop being Cautious",
    "Full speed again",
    lambda s: "is not Cautious" * (not s.unit.cautious),
)
DISMOUNT = _action(
    "dismount",
    "Dismount",
    "One in four holds the mounts",
    lambda s: "is not mounted" * (s.unit.profile.type != "cavalry"),
)
MOUNT = _action("mount", "Mount up", "Cavalry again", _cannot_mount)
