"""Traits that change what a hit does to troops."""

from collections.abc import Callable

from campaign.dice.pool import shown
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced import wounded
from campaign.systems.fast_and_dirty.advanced.moments import own_dice
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Casualty, Hits, Shot
from campaign.systems.fast_and_dirty.hooks import Effect, trait
from campaign.systems.fast_and_dirty.orders import Activation
from campaign.systems.fast_and_dirty.ratings import D6, KILL
from campaign.systems.fast_and_dirty.steps import losses
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.text import counted, strong


def saves(
    name: str, needs: int, against: Callable[[Hits], object] = lambda hits: True
) -> tuple[Effect, Effect]:
    """Return the effects of a die that cancels each of some hits."""

    def roll(play: Play[Battle], hits: Hits, count: int) -> int:
        if not (count and against(hits)):
            return count
        faces = sorted(d6(play, count), reverse=True)
        left = sum(face < needs for face in faces)
        play.tell(
            "save",
            f"{name} on {needs}+: {shown(faces, needs)} → {strong(counted(left, 'hit'))} left.",
        )
        return left

    def chance(hits: Hits, so_far: float) -> float:
        return so_far * (needs - 1) / D6 if against(hits) else so_far

    return points.HITS_LEFT.change(roll), points.UNSAVED.change(chance)


def _fight_on(play: Play[Battle], casualty: Casualty) -> None:
    if casualty.figure.untreated:
        casualty.figure.state = "fighting"


def _bleed(play: Play[Battle], activation: Activation) -> None:
    unit = activation.unit
    if hurt := [figure for figure in unit.figures if figure.state == "fighting"]:
        faces = own_dice(play, unit, len(hurt))
        rolled = " ".join(strong(face) if face == 1 else str(face) for face in faces)
        play.tell(
            "pain",
            f"The wounded of {unit.label} drop on a 1: {rolled}.",
            brief="",
            to=play.state.audience(unit),
        )
        losses.inflict(
            play, unit, [(f, KILL) for f, face in zip(hurt, faces, strict=True) if face == 1]
        )


def _lie_low(play: Play[Battle], casualty: Casualty) -> None:
    """The last to fall keeps its unit on the table."""
    if not casualty.unit.alive:
        for figure in casualty.unit.wounded[:1]:
            figure.state = "lying"


def _knit(play: Play[Battle], case: Case) -> None:
    if not case.unit.stirred:
        wounded.heal(play, case.unit)


def _lumbering(shot: Shot) -> bool:
    return bool(shot.unit.pace) and (shot.gun.weapon.kind == "heavy" or shot.joined is not None)


TRAITS = (
    trait("Tough", "It has +1 armour.", points.ARMOUR.add(1)),
    trait(
        "Save",
        "Each hit on it, and each kill in an assault, is cancelled on 5+.",
        *saves("Save", 5),
        points.PARRIES.holds(),
    ),
    trait(
        "Resilient",
        """Each figure has Resilience Points. A wound takes one and a kill two. At 0 it is \
wounded, and below that it is dead.""",
    ),
    trait("Self Sealing", "In a vacuum it is wounded as it would be in air."),
    trait(
        "Self Repairing", "When it recovers wounded it rolls for them all, and needs no aid teams."
    ),
    trait(
        "Ignore Pain",
        "Its wounded fight on. Each time that it activates, each of them drops on a 1.",
        points.FELLED.does(_fight_on),
        points.ACTIVATES.does(_bleed),
    ),
    trait(
        "Regenerate",
        "Its wounded are healed at the end of any activation in which it has not moved.",
        points.FELLED.does(_lie_low),
        points.FINISHES.does(_knit),
    ),
    trait(
        "Droid",
        """It never tests morale, and is never Elite. A Damage roll must beat its armour roll, and \
then always kills.""",
        points.UNBREAKABLE.holds(),
        points.NEED_NOT_TEST.holds(),
        points.SEVERITY.change(lambda hit, _: KILL if hit.margin else 0),
    ),
    trait(
        "Huge",
        """It has no cover, and can fire a heavy weapon on the move at -2. Each figure has four \
kill dice, and an enemy that leaves it standing falls back.""",
        points.COVER.becomes(0),
        points.STEADY.holds(),
        points.FIRE_EFFECT.add(-2, _lumbering, "Huge and moving"),
        points.KILL_DICE.add(lambda case: 3 * len(case.unit.fit)),
        points.REPELS.holds(),
    ),
)
