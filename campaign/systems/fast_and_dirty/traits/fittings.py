"""Vehicle properties that each give a vehicle an action of its own."""

from collections.abc import Iterator
from typing import ClassVar, Literal

from campaign.dice.pool import shown
from campaign.kit.commands import unit_option
from campaign.kit.tactics import Candidate
from campaign.kit.topics import Topics, topic
from campaign.referee.menu import Form, Question
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced import wounded
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Meeting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.menus.routes import going
from campaign.systems.fast_and_dirty.menus.sketch import Action, Sketch
from campaign.systems.fast_and_dirty.orders import Deed
from campaign.systems.fast_and_dirty.ratings import KILL
from campaign.systems.fast_and_dirty.rules import assault, morale, movement
from campaign.systems.fast_and_dirty.rules.movement import Stride
from campaign.systems.fast_and_dirty.steps import assaulting, firing, losses
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.systems.fast_and_dirty.topics import fields
from campaign.systems.fast_and_dirty.traits.vehicles import prop
from campaign.systems.fast_and_dirty.weapons import Weapon
from campaign.table.paths import Path
from campaign.text import listed

_CANISTER, _SHOCK_KILLS, _AID_TEAMS = 4, 4, 2


def _canister(play: Play[Battle], unit: Unit) -> None:
    house = play.state.house
    weapon = Weapon(
        name="canister",
        kind="heavy",
        damage=house.close_in_damage,
        effect=house.close_in_effect,
        blast=_CANISTER,
    )
    play.tell("canister", f"{unit.label} fires its Close In Defense.", unit=unit.id)
    firing.burst(play, unit.at, weapon, unit)


def _repel_boarders(play: Play[Battle], meeting: Meeting) -> None:
    unit = meeting.target
    if not unit.disabled and meeting.battle.stance(unit, "canister") == "fire":
        _canister(play, unit)


class Canister(Deed):
    """A vehicle fires its Close In Defense, in place of its other weapons."""

    kind: Literal["canister"] = "canister"
    shoots: ClassVar[bool] = True

    def run(self, play: Play[Battle]) -> None:
        if unit := play.state.able(self.unit):
            _canister(play, unit)


def _in_the_blast(unit: Unit, others: list[Unit]) -> list[Unit]:
    return [o for o in others if not o.vehicle and unit.is_within(_CANISTER + o.radius, o)]


def _cannot_burst(sketch: Sketch) -> str:
    near = sketch.ahead or _in_the_blast(sketch.unit, sketch.view.known_enemies(sketch.unit))
    return "has no enemy troops near" * (not near)


def _ask_burst(form: Form, sketch: Sketch) -> Sketch:
    unit = sketch.unit
    form.say(f'{unit.label} fires a canister at all the troops within 4".')
    if friends := listed(f.label for f in _in_the_blast(unit, sketch.view.friends(unit))):
        form.say(f"The blast reaches {friends}.")
    return sketch.after(Canister(unit=sketch.unit.id))


class Trample(Deed):
    """A shock vehicle that has reached some troops attacks them, and they strike back."""

    kind: Literal["trample"] = "trample"
    travels: ClassVar[bool] = True

    target: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit, target = battle.able(self.unit), battle.able(self.target)
        if not (unit and target and unit.touches(target)) or unit.disabled:
            return
        faces = sorted(d6(play, battle.house.shock_dice), reverse=True)
        rolled = shown(faces, _SHOCK_KILLS)
        play.tell(
            "shock",
            f"{unit.label} runs down {target.label}, and kills on {_SHOCK_KILLS}+: {rolled}.",
        )
        struck = []
        for _ in range(sum(face >= _SHOCK_KILLS for face in faces)):
            if target.fit:
                struck.append(losses.at_random(play, target, target.fit))
                losses.hurt(play, target, struck[-1], KILL)
        losses.report(play, target, struck)
        if target.position:
            assaulting.attack_by_hand(play, target, unit)


def _victims(view: Battle, unit: Unit) -> list[tuple[Unit, Path]]:
    found = () if movement.stuck(view, unit) else assault.in_reach(Stride(view, unit))
    return [(enemy, way) for enemy, way in found if not enemy.vehicle]


def _drive_up(
    form: Form, sketch: Sketch, question: Question, found: list[tuple[Unit, Path]]
) -> tuple[Sketch, Unit]:
    other = form.one(question, [unit_option(sketch.view, unit) for unit, _ in found])
    way = next(way for unit, way in found if unit is other)
    return going(form, sketch, Move(unit=sketch.unit.id, path=way)), other


def _ask_trample(form: Form, sketch: Sketch) -> Sketch:
    question = Question("target", "Target", "Whom does it run down?")
    if not (found := _victims(sketch.view, sketch.unit)):
        form.say(f"{sketch.unit.label} runs down the nearest troops, if any come in reach.")
        return sketch
    sketch, enemy = _drive_up(form, sketch, question, found)
    form.say(f"{sketch.unit.label} runs down {enemy.label}.")
    return sketch.after(Trample(unit=sketch.unit.id, target=enemy.id))


def _shock_ideas(prospect: Prospect) -> Iterator[Candidate]:
    battle, unit = prospect.battle, prospect.unit
    for enemy, way in _victims(battle, unit) if unit.position else ():
        gain = battle.house.shock_dice / 2 - len(assault.charges_carried(battle, enemy))
        yield Candidate(
            prospect.standing(unit.imagined(way[-1])) + gain,
            {"action": "shock", "target": enemy.id},
        )


class Evacuate(Deed):
    """A Medevac treats the wounded of a squad that it is touching."""

    kind: Literal["evacuate"] = "evacuate"

    squad: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit, squad = battle.able(self.unit), battle.able(self.squad)
        if unit and squad and unit.touches(squad):
            reasons = wounded.recovery(
                marked=bool(morale.marker(battle, unit)), medic=bool(wounded.medics(squad))
            )
            wounded.treat(play, squad, squad.wounded[:_AID_TEAMS], reasons)


def _in_need(sketch: Sketch) -> list[tuple[Unit, Path]]:
    view, unit = sketch.view, sketch.unit
    squads = [squad for squad in view.friends(unit) if squad.wounded and not squad.vehicle]
    stride = Stride(view, unit, limit=0 if movement.stuck(view, unit) else None)
    return [(squad, way) for squad in squads if (way := stride.to_contact(squad))]


def _ask_medevac(form: Form, sketch: Sketch) -> Sketch:
    unit, question = sketch.unit, Question("squad", "Squad", "Whose wounded?")
    moved, squad = _drive_up(form, sketch, question, _in_need(sketch))
    if not unit.touches(squad):
        form.say(f"It can treat the wounded of {squad.label} when it next activates.")
        return moved
    form.say(f"{unit.label} treats the wounded of {squad.label}.")
    return sketch.after(Evacuate(unit=unit.id, squad=squad.id))


TRAITS = (
    prop(
        "Close In Defense",
        """It can make a blast of 4" round itself: as its fire, or when an assault reaches it.""",
        points.ACTIONS.has(
            Action(
                "canister", "Close In Defense", 'A blast of 4" round it', _cannot_burst, _ask_burst
            )
        ),
        points.CONTACTED.does(_repel_boarders),
    ),
    prop(
        "Shock",
        """It can move into contact with troops, and roll its dice to kill on 4+. Survivors with \
anti-tank weapons then strike back.""",
        points.ACTIONS.has(
            Action(
                "shock",
                "Run down",
                "Move into troops",
                lambda s: "has no troops in reach" * (not (s.ahead or _victims(s.view, s.unit))),
                _ask_trample,
            )
        ),
        points.IDEAS.gives(_shock_ideas),
    ),
    prop(
        "Medevac",
        """It can treat two wounded of a squad that it touches. A squad that touches it can \
leave its wounded with no roll.""",
        points.DUTIES.has(
            Action(
                "aid",
                "Recover wounded",
                "Or drive up to them",
                lambda s: "has no wounded in reach" * (not _in_need(s)),
                _ask_medevac,
            )
        ),
    ),
)
TOPICS: Topics = {
    "canister": topic(
        "Close In Defense",
        ("fire", "Fire when assaulted"),
        ("hold", "Hold fire", "It hits friends too"),
    ).only(fields("Close In Defense")),
}
