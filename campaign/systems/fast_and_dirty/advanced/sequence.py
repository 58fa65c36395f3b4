"""Seizing the initiative, and lulls in the fighting."""

from typing import Literal

from campaign.kit.topics import Topics, topic
from campaign.referee.step import Play, Step
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced import wounded
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Initiative, Setting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.orders import Deed
from campaign.systems.fast_and_dirty.ratings import D6
from campaign.systems.fast_and_dirty.rules import movement
from campaign.systems.fast_and_dirty.rules.movement import RETIRE, Stride
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.text import strong

#: In a lull, units withdraw from any enemy within so many inches.
_ENGAGED = 12


def _seize(play: Play[Battle], roll: Initiative, void: bool) -> bool:
    if sorted(roll.dice) == [1, D6]:
        side = play.state.seized = roll.dice.index(D6)
        name = play.state.sides[side].name
        play.tell("seize", f"{name} has {strong('seized the initiative')}: one unit acts twice.")
    return void


def _lull(play: Play[Battle]) -> None:
    play.tell("lull", f"There is {strong('a lull')} in the fighting.")
    battle = play.state
    going = (
        u
        for u in battle.on_table
        if battle.enemy_within(u, _ENGAGED) or battle.stance(u, "lull") == "withdraw"
    )
    play.then(*(Withdraw(unit=unit.id) for unit in going), Regroup())


def _on_two_ones(play: Play[Battle], roll: Initiative, void: bool) -> bool:
    if roll.dice == (1, 1):
        _lull(play)
    return void


def _after_the_cards(play: Play[Battle], _: Setting) -> None:
    if play.state.options.cards and play.state.turn < play.state.turns:
        [face] = d6(play)
        play.tell("lull-roll", f"The roll for a lull, which takes a 1, is {face}.", brief="")
        if face == 1:
            _lull(play)


class Withdraw(Deed):
    """In a lull, a unit pulls back by its basic move."""

    kind: Literal["withdraw"] = "withdraw"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.able(self.unit)
        if not unit or movement.rooted(battle, unit) or not (enemies := battle.known_enemies(unit)):
            return
        stride = Stride(battle, unit, RETIRE, movement.allowance(battle, unit, "withdraw"))
        if way := movement.away(stride, enemies[0].at):
            play.then(Move(unit=unit.id, path=way, pace=RETIRE))


class Regroup(Step[Battle]):
    """In a lull, units see to their wounded and look for their lost weapons."""

    kind: Literal["regroup"] = "regroup"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        for unit in battle.on_table:
            if any(battle.has(unit, trait) for trait in ("Self Repairing", "Regenerate")):
                wounded.heal(play, unit)
            elif (
                unit.wounded and battle.options.wounded and battle.stance(unit, "lull-aid") == "yes"
            ):
                wounded.treat(play, unit, unit.wounded)
            _salvage(play, unit)
            points.LULL(play, Case(battle, unit))


def _salvage(play: Play[Battle], unit: Unit) -> None:
    for fallen in [f for f in unit.figures if not f.alive and unit.carries(f) == "support"]:
        rifles = [f for f in unit.fit if unit.carries(f) == "basic" and not f.character]
        if len(rifles) < 2:
            return
        [face], weapon = d6(play), fallen.weapon
        if face == D6:
            fallen.weapon, rifles[-1].weapon = rifles[-1].weapon, weapon
            rifles[-1].name = fallen.name
        found = "finds it" if face == D6 else "does not find it"
        play.tell(
            "salvage",
            f"{unit.label} needs a 6 for its {weapon}: {face} → {strong(found)}.",
            to=play.state.audience(unit),
        )


RULES = (
    rule("Seize initiative", points.INITIATIVE_VOID.change(_seize), when=lambda b: b.options.seize),
    rule(
        "Lull",
        points.INITIATIVE_VOID.change(_on_two_ones),
        points.TURN_ENDS.does(_after_the_cards),
        when=lambda b: b.options.lull,
    ),
)
TOPICS: Topics = {
    "lull": topic(
        "In a lull", ("stay", "Withdraw only if it must"), ("withdraw", "Always withdraw")
    ).only(lambda view, side: view.options.lull),
    "lull-aid": topic(
        "Wounded in a lull", ("yes", "Roll for each"), ("no", "Leave them be", "A low roll kills")
    ).only(lambda view, side: view.options.lull and view.options.wounded),
}
