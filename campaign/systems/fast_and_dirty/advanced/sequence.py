"""Seizing the initiative, whole platoons, and lulls in the fighting."""

from collections.abc import Iterable, Mapping, Sequence
from typing import ClassVar, Literal

from campaign.kit.asking import Moment
from campaign.kit.commands import unit_option
from campaign.kit.topics import Topics, topic
from campaign.referee.menu import NONE, Draft, Form, Question
from campaign.referee.step import Play, Step
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced import wounded
from campaign.systems.fast_and_dirty.advanced.moments import own_dice
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Initiative, Setting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.orders import Activation, Deed
from campaign.systems.fast_and_dirty.ratings import D6
from campaign.systems.fast_and_dirty.rules import movement
from campaign.systems.fast_and_dirty.rules.movement import RETIRE, Stride
from campaign.systems.fast_and_dirty.steps.activation import waiting
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.text import listed, strong

#: In a lull, units withdraw from any enemy within so many inches.
_ENGAGED = 12


def _seize(play: Play[Battle], roll: Initiative, void: bool) -> bool:
    if sorted(roll.dice) == [1, D6]:
        side = play.state.seized = roll.dice.index(D6)
        name = play.state.sides[side].name
        play.tell("seize", f"The initiative is {strong('seized')} by {name}: one unit acts twice.")
    return void


def call_the_platoon(battle: Battle, unit: Unit) -> None:
    """Have the rest of a unit's platoon go next, in a battle in which platoons act whole."""
    if battle.options.whole_platoons and unit.platoon and not battle.options.cards:
        rest = (u for u in waiting(battle, unit.side) if u.position and u.platoon == unit.platoon)
        battle.called = tuple(other.id for other in rest)


def _the_rest_follow(play: Play[Battle], activation: Activation) -> None:
    """They do not follow a free activation, fire in the enemy's go, or a passenger."""
    unit, order = activation.unit, activation.order
    if unit.spent and not order.reflex and (unit.vehicle or order.action != "unload"):
        call_the_platoon(play.state, unit)


def _lull(play: Play[Battle]) -> None:
    play.tell("lull", f"There is {strong('a lull')} in the fighting.")
    battle = play.state
    engaged = [u for u in battle.on_table if not u.hidden and battle.enemy_within(u, _ENGAGED)]
    own = (tuple(unit.id for unit in engaged if unit.side == side) for side in (0, 1))
    play.then(*(Lull(side=side, engaged=ids) for side, ids in enumerate(own)), Regroup())


def _on_two_ones(play: Play[Battle], roll: Initiative, void: bool) -> bool:
    if roll.dice == (1, 1):
        _lull(play)
    return void or roll.dice == (1, 1)


def _between_deals(play: Play[Battle], _: Setting) -> None:
    """It is rolled for once the last turn has been scored, as with the initiative."""
    if play.state.options.cards and play.state.turn > 1:
        [face] = d6(play)
        play.tell("lull-roll", f"The roll for a lull, which takes a 1, is {face}.", brief="")
        if face == 1:
            _lull(play)


def _heals_itself(battle: Battle, unit: Unit) -> bool:
    return any(battle.has(unit, trait) for trait in ("Self Repairing", "Regenerate"))


class Lull(Moment[Battle, Sequence[Deed]]):
    """In a lull, a side says who else withdraws, and whose wounded are rolled for."""

    kind: Literal["lull"] = "lull"
    subject = "lulls"
    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}}

    #: Its units that must withdraw.
    engaged: tuple[str, ...] = ()

    def prompt(self, view: Battle, side: int) -> str:
        must = listed(unit.label for unit in view.force(side) if unit.id in self.engaged)
        return f"There is a lull.{f' {must} must withdraw.' * bool(must)}"

    def menu(self, form: Form, view: Battle, side: int) -> Sequence[Deed]:
        def some(key: str, prompt: str, units: Iterable[Unit], about: str, yes: str) -> list[Unit]:
            options = [unit_option(view, unit) for unit in units]
            usual = "+".join(o.key for o in options if view.stance(o.value, about) == yes) or NONE
            question = Question(key, key.capitalize(), prompt, usual)
            return form.several(question, options) if options else []

        own = view.force(side)
        mobile = [u for u in own if not (u.hidden or movement.rooted(view, u))]
        free = (unit for unit in mobile if unit.id not in self.engaged)
        going = [unit for unit in mobile if unit.id in self.engaged]
        going += some("withdraw", "Who chooses to withdraw?", free, "lull", "withdraw")
        hurt = (u for u in own if view.options.wounded and u.wounded and not _heals_itself(view, u))
        treated = some("treat", "Whose wounded are rolled for?", hurt, "lull-aid", "yes")
        form.say(f"Withdrawing: {listed(unit.label for unit in going) or 'no one'}.")
        if treated:
            form.say(f"Treating wounded: {listed(unit.label for unit in treated)}.")
        aid = (wounded.Aid(unit=unit.id, patients=len(unit.wounded)) for unit in treated)
        return [*(Withdraw(unit=unit.id) for unit in going), *aid]

    def apply(self, play: Play[Battle], orders: Mapping[int, Sequence[Deed]]) -> None:
        play.then(*orders[self.side])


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
    """In a lull, some units heal, and all look for their lost weapons."""

    kind: Literal["regroup"] = "regroup"

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        for unit in battle.on_table:
            if _heals_itself(battle, unit):
                wounded.heal(play, unit)
            _salvage(play, unit)
            points.LULL(play, Case(battle, unit))


def _salvage(play: Play[Battle], unit: Unit) -> None:
    for fallen in [f for f in unit.figures if not f.alive and unit.carries(f) == "support"]:
        rifles = [f for f in unit.fit if unit.carries(f) == "basic" and not f.character]
        if len(rifles) < 2:
            return
        [face], weapon = own_dice(play, unit), fallen.weapon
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
    rule("Whole platoons", points.ACTIVATES.does(_the_rest_follow)),
    rule(
        "Lull",
        points.INITIATIVE_VOID.change(_on_two_ones),
        points.TURN_BEGINS.does(_between_deals),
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
