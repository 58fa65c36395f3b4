"""The traits of heroes, of headquarters, and of units that activate together."""

from typing import Literal

from campaign.kit.topics import Topics, topic
from campaign.referee.menu import Option, Question
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.characters import ACTED
from campaign.systems.fast_and_dirty.advanced.moments import Preliminary, own_dice
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Casualty, Setting, Shot
from campaign.systems.fast_and_dirty.forces import Figure, Unit
from campaign.systems.fast_and_dirty.hooks import rule, trait
from campaign.systems.fast_and_dirty.menus.sketch import Asking, Sketch
from campaign.systems.fast_and_dirty.rules import damage
from campaign.systems.fast_and_dirty.steps import losses
from campaign.systems.fast_and_dirty.steps.activation import waiting
from campaign.systems.fast_and_dirty.topics import fields
from campaign.text import strong

_RISES, _MECHANIZED = 5, 12


def _pick_a_figure(shot: Shot, victim: int | None) -> int | None:
    target = shot.target
    if target.vehicle or shot.band not in ("base", "close") or not target.fit:
        return victim
    gunners = shot.battle.stance(shot.unit, "hero") == "support"
    among = damage.expendable(target, target.fit)
    best = max(
        among, key=lambda f: (gunners and target.carries(f) != "basic", damage.worth(target, f))
    )
    return next(place for place, figure in enumerate(target.figures) if figure is best)


def _villainous(battle: Battle, unit: Unit, figure: Figure) -> bool:
    owner = next((one for one in unit.attached if one.id == figure.character), unit)
    return battle.has(owner, "Villain")


def _only_stunned(play: Play[Battle], casualty: Casualty) -> None:
    """One who is merely wounded is treated as anyone is, if there is anyone to treat him."""
    figure, unit = casualty.figure, casualty.unit
    finished = figure.dead or not unit.alive
    if finished and not figure.state and _villainous(casualty.battle, unit, figure):
        figure.hurt, figure.state = figure.wounds + 1, "lying"


def _seems_dead(unit: Unit) -> bool:
    down = all(figure.hurt > figure.wounds for figure in unit.figures)
    return down and bool(unit.figures)


def _rise(play: Play[Battle], _: Setting) -> None:
    battle = play.state
    for unit in (unit for unit in battle.units if not unit.fate):
        for figure in [f for f in unit.figures if f.state == "lying" and f.hurt > f.wounds]:
            [face] = own_dice(play, unit)
            figure.state, result = "", "was only stunned" if face >= _RISES else "is truly dead"
            figure.hurt = figure.wounds - 1 if face >= _RISES else figure.hurt
            text = f"{figure.name} gets up on {_RISES}+: {face} → {strong(result)}."
            play.tell("villain", text, to=battle.audience(unit))
            losses.report(play, unit, [figure] * figure.dead)


def _partners(battle: Battle, unit: Unit) -> list[Unit]:
    """Return the units that could activate along with one. Either of a Mechanized pair can lead."""

    def paired(squad: Unit, vehicle: Unit) -> bool:
        return (
            vehicle.id in squad.partners
            and battle.has(squad, "Mechanized")
            and squad.is_within(_MECHANIZED, vehicle)
        )

    def commanded(other: Unit) -> bool:
        heard = not any(points.CUT_OFF(Case(battle, one)) for one in (unit, other))
        return other.id in unit.partners and battle.has(unit, "Command Squad") and heard

    others = (
        other for other in waiting(battle, unit.side) if other.position and other.id != unit.id
    )
    return [o for o in others if paired(unit, o) or paired(o, unit) or commanded(o)]


class CallOn(Preliminary):
    """A unit has another activate straight after it."""

    kind: Literal["call-on"] = "call-on"

    partner: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        if (unit := battle.able(self.unit)) and (partner := battle.able(self.partner)):
            battle.called = (partner.id,)
            play.tell(
                "call-on",
                f"{partner.label} will act along with {unit.label}.",
                to=battle.audience(partner),
            )


def _ask_partner(asking: Asking, sketch: Sketch) -> Sketch:
    view, unit = sketch.view, sketch.unit
    if not (
        unit.position
        and any(u.partners for u in view.units)
        and (partners := _partners(view, unit))
    ):
        return sketch
    options: list[Option[Unit | None]] = [Option("none", "No one", None)]
    options += [Option(other.id, other.label, other, "", other.names) for other in partners]
    partner = asking.form.one(
        Question("with", "Also activate", "Who acts straight after it?", preset=True), options
    )
    if partner is None:
        return sketch
    asking.form.say(f"{partner.label} acts straight after it.")
    return sketch.after(CallOn(unit=unit.id, partner=partner.id))


TRAITS = (
    trait(
        "Hero",
        """He fires apart from any unit that he is with, and at close range picks his man. He is \
Fearless and Shock Troops. Fire at him is at -2, except from another Hero.""",
        points.FIRES_APART.holds(lambda case: ACTED not in case.unit.done),
        points.VICTIM.change(_pick_a_figure),
        points.INCOMING.add(
            -2, lambda shot: not shot.battle.has(shot.unit, "Hero"), "target a Hero"
        ),
        grants=lambda battle, unit: ("Fearless", "Shock Troops"),
    ),
    trait(
        "Villain",
        "When he falls he lies there. As the next turn begins he gets up on 5+, or else is dead.",
    ),
    trait(
        "Legend",
        "He is a Hero and a Villain, and his die for fire or an assault is always a 6.",
        points.ROLLS_SIX.holds(),
        grants=lambda battle, unit: ("Hero", "Villain"),
    ),
    trait("Bestow", "A character gives the trait that he bestows to any troops that he is with."),
    trait("HQ", "Once a turn, one unit that has comms rolls a failed Command Response test again."),
    trait(
        "Command Squad", "It can have one of up to five subordinates activate straight after it."
    ),
    trait(
        "Mechanized",
        'Within 12" of its transport, either can have the other activate straight after it.',
    ),
    rule(
        "Villains",
        points.FELLED.does(_only_stunned),
        points.OUT_OF_SIGHT.holds(lambda meeting: _seems_dead(meeting.target)),
        points.INERT.holds(lambda case: _seems_dead(case.unit)),
        points.TURN_BEGINS.does(_rise),
    ),
    rule("Partners", points.PRELUDE.change(_ask_partner)),
)
TOPICS: Topics = {
    "hero": topic("A Hero's mark", ("leader", "Leaders first"), ("support", "Gunners first")).only(
        fields("Hero", "Legend")
    ),
}
