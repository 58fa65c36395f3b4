"""The platoon-scale rules, as the referee sees them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any

from pydantic import Field

from campaign.kit import amending, system
from campaign.kit.deploying import Deploy, SetUp
from campaign.kit.reach import Reach
from campaign.referee.game import Game
from campaign.referee.menu import Option
from campaign.referee.scene import Scene
from campaign.systems.platoon_scale.battle import (
    COMBAT,
    END,
    INITIATIVE,
    MOVEMENT,
    SHOOTING,
    Battle,
)
from campaign.systems.platoon_scale.forces import Morale, Unit
from campaign.systems.platoon_scale.hints import HINTS
from campaign.systems.platoon_scale.menus.odds import WeighShot
from campaign.systems.platoon_scale.primer import PRIMER
from campaign.systems.platoon_scale.profiles import House
from campaign.systems.platoon_scale.rolls import ROLLS
from campaign.systems.platoon_scale.rules import armor
from campaign.systems.platoon_scale.rules.movement import Stride
from campaign.systems.platoon_scale.scenario import ChooseForces, Scenario
from campaign.systems.platoon_scale.steps import (
    commands,
    fighting,
    harm,
    journey,
    morale,
    saving,
    support,
    turn,
    valor,
    valorous,
    volley,
)
from campaign.systems.platoon_scale.tactics import ADVISERS
from campaign.table.terrain import Table
from campaign.text import counted, listed

AnyStep = Annotated[
    ChooseForces
    | SetUp
    | Deploy
    | turn.CarryOn
    | turn.Reinforce
    | commands.Planning
    | commands.Move
    | commands.Fire
    | valorous.Valorous
    | valorous.RollOff
    | journey.Advance
    | journey.Overwatch
    | journey.Resume
    | journey.PressOn
    | journey.StuntResult
    | volley.Volley
    | volley.Hunker
    | volley.HunkerTest
    | volley.Shoot
    | volley.Hits
    | support.ConfirmStrike
    | support.StrikeLands
    | support.CastResult
    | support.PowerEffect
    | support.Cast
    | support.Resist
    | valor.Valor
    | saving.Casualty
    | saving.Save
    | saving.Luck
    | saving.Wound
    | saving.SaveResults
    | saving.HazardResult
    | harm.PenetrationTest
    | harm.PenetrationResult
    | harm.NoDamage
    | harm.Stranded
    | harm.TerrainDamage
    | morale.Suppression
    | morale.Grit
    | morale.SuppressionResult
    | morale.Rally
    | morale.Flee
    | fighting.NextFight
    | fighting.Reckless
    | fighting.Fight
    | fighting.CombatValor
    | fighting.OfferFollowUp
    | fighting.FollowUp,
    Field(discriminator="kind"),
]


def _set_morale(state: Morale, unit: Unit) -> None:
    """What a referee imposes lasts until the next End Phase."""
    unit.rally()
    unit.shaken, unit.broken = state == Morale.SHAKEN, state == Morale.BROKEN and not unit.hull
    unit.pinned_until, unit.suppressed_until = (
        int(state == Morale.PINNED),
        int(state == Morale.SUPPRESSED),
    )


def _immobilize(unit: Unit) -> None:
    if unit.hull:
        armor.mark(unit, "immobilized")


_STATUSES: Sequence[amending.Status] = (
    *(Option(state.word, state.word, partial(_set_morale, state)) for state in Morale if state),
    Option("prone", "prone", lambda unit: setattr(unit, "prone", not unit.armored)),
    Option("overwatch", "on overwatch", lambda unit: setattr(unit, "overwatch", True)),
    Option("immobilized", "immobilized, if it is a vehicle", _immobilize),
)


class PlatoonScale(system.System[Battle]):
    """Jonathan Sherer's platoon-scale science fiction rules."""

    id, title = "platoon-scale", "Platoon Scale"
    game = Game[Battle, AnyStep]
    scenario: Any = Scenario
    scenarios = ("relay-station", "smelter-yards")
    primer = PRIMER
    hints = HINTS
    rolls = ROLLS
    phases = {phase: phase.capitalize() for phase in (INITIATIVE, MOVEMENT, SHOOTING, COMBAT, END)}
    odds = WeighShot()
    statuses = _STATUSES
    advisers = ADVISERS

    def moves(self, view: Battle, unit: Unit) -> Sequence[Reach]:
        locked = view.foes(unit) and not unit.armored
        return [] if locked else [Stride(view, unit, standard=True), Stride(view, unit)]

    def scene(self, view: Battle, side: int | None) -> Scene:
        """What a feature's looks cannot show is added to its name."""
        features = []
        for feature, nature in zip(view.table.features, view.natures, strict=True):
            tags = " (danger)" * nature.dangerous + " (ladder)" * (feature.name in view.ladders)
            features.append(feature.model_copy(update={"name": feature.name + tags}))
        table = Table(width=view.table.width, depth=view.table.depth, features=tuple(features))
        return replace(super().scene(view, side), table=table)

    def notes(self, view: Battle) -> Iterator[str]:
        if not view.objectives:
            yield "The side with the larger share of its models left at the end wins."
        for side, strikes in zip(view.sides, view.strikes, strict=True):
            if strikes:
                yield f"{side.name} has fire support: {counted(strikes, 'strike')}."
        both = zip(view.table.features, view.natures, strict=True)
        if dangerous := [feature.name for feature, nature in both if nature.dangerous]:
            marked = (
                f"{name} (saves {abs(ap)} {'worse' if ap > 0 else 'better'})"
                if (ap := view.hazards.get(name))
                else name
                for name in dangerous
            )
            yield f"Dangerous terrain: {listed(marked)}."
        if view.ladders:
            yield f"There are ladders at {listed(view.ladders)}."
        usual = dict(House())
        if changed := [f"{k.replace('_', ' ')} {v}" for k, v in view.house if v != usual[k]]:
            yield f"House values: {listed(changed)}."

    def own_faults(self, state: Battle) -> Iterator[str]:
        for unit in state.units:
            if any(min(f.valor, f.grit, f.luck) < 0 or f.hurt > f.wounds for f in unit.figures):
                yield f"{unit.label} has lost more than it had"
            if unit.armored and (unit.broken or unit.prone or unit.go.hunker):
                yield f"{unit.label} is behaving like infantry"
        if min(state.strikes) < 0:
            yield "too many strikes have been called"
