"""Once-a-battle abilities that a side uses when it likes. Standing orders pick a turn for each."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.fog import deck, harm
from campaign.systems.tomorrows_war.fog.card import Card, Dealt
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import abilities
from campaign.systems.tomorrows_war.rules import cover
from campaign.systems.tomorrows_war.rules.checks import quality_check
from campaign.systems.tomorrows_war.steps.fog import DrawCard, TakeCard
from campaign.text import strong


@dataclass(frozen=True)
class TeamPower:
    """An ability of one unit."""

    use: Callable[[Play, Unit], None]
    ready: Callable[[Battle, Unit], bool]
    #: Whether standing orders would use it in this turn.
    due: Callable[[Battle, Unit], bool]


@dataclass(frozen=True)
class ForcePower:
    """An ability of a whole side."""

    use: Callable[[Play, int], None]
    ready: Callable[[Battle, int], bool]
    due: Callable[[Battle, int], bool] = lambda battle, side: battle.turn > 1


def _dig_in(play: Play, unit: Unit) -> None:
    marks.add(unit, "dug-in")
    text = f"{strong('Defense 2')}: {unit.label} digs in."
    play.tell("ability", text, to=views.audience(play.state, unit))


def _snap_out(play: Play, unit: Unit) -> None:
    to = views.audience(play.state, unit)
    roll = quality_check(unit, play.dice(to))
    marks.remove(unit, *(marks.FATIGUE if roll.passed else ()))
    result = "shakes off" if roll.passed else "cannot shake off"
    text = f"{strong('Snap Out of It')}: {unit.label} {result} its fatigue, {roll}."
    play.tell("ability", text, to=to)


def _plan_b(play: Play, side: int) -> None:
    force = play.state.sides[side]
    play.tell("ability", f"{force.name} turns to {strong('Plan B')}.")
    play.then(TakeCard(side=side, card=force.plan_b.pop(_best_plan(play.state, side))))


def _best_plan(battle: Battle, side: int) -> int:
    """Return which Plan B card to play: one that helps now, or failing that does no harm."""
    cards = [deck.CARDS[card] for card in battle.sides[side].plan_b]
    return cards.index(min(cards, key=lambda card: (card.bad, not _is_timely(battle, card, side))))


def _is_timely(battle: Battle, card: Card, side: int) -> bool:
    return not card.bad and bool(card.held or card.helps(battle, side))


def _has_a_timely_plan(battle: Battle, side: int) -> bool:
    return any(_is_timely(battle, deck.CARDS[card], side) for card in battle.sides[side].plan_b)


def _has_a_victim(view: Battle, side: int) -> bool:
    return bool(view.fighting(1 - side)) or view.sides[1 - side].in_hiding


def _unpredictable(play: Play, side: int) -> None:
    play.then(DrawCard(side=1 - side, why="as the enemy is Unpredictable"))


def _booby_trap(play: Play, side: int) -> None:
    name = play.state.sides[side].name
    play.tell("ability", f"{strong('Booby Trap Artists')}: a trap laid by {name} goes off.")
    harm.tripwire(Dealt(play, 1 - side))


TEAM_POWERS: Mapping[str, TeamPower] = {
    "defense-2": TeamPower(
        _dig_in,
        lambda battle, unit: not (battle.under_way or deck.is_fortified(battle, unit)),
        lambda battle, unit: cover.surroundings(battle.ground, unit, unit.at)[0].grade > 0,
    ),
    "snap-out": TeamPower(
        _snap_out,
        lambda battle, unit: bool(unit.leader and marks.FATIGUE.keys() & set(unit.marks)),
        lambda battle, unit: True,
    ),
}
FORCE_POWERS: Mapping[str, ForcePower] = {
    "plan-b": ForcePower(
        _plan_b,
        lambda battle, side: battle.turn > 1 and not battle.under_way,
        _has_a_timely_plan,
    ),
    "unpredictable": ForcePower(_unpredictable, lambda battle, side: battle.deck is not None),
    "booby-traps": ForcePower(_booby_trap, _has_a_victim),
    # Standing orders keep the speech for the first Morale Check.
    "leadership-3": ForcePower(abilities.make_the_speech, lambda b, s: True, lambda b, s: False),
}


class UsePower(Step):
    """A side, or one of its units, uses an ability."""

    kind: Literal["use-power"] = "use-power"
    side: int
    power: str
    unit: str = ""

    def run(self, play: Play) -> None:
        battle = play.state
        if not self.unit:
            abilities.spend_for_the_force(battle, self.side, self.power)
            FORCE_POWERS[self.power].use(play, self.side)
        elif (unit := battle.able(self.unit)) and marks.has(unit, self.power):
            abilities.spend(battle, unit, self.power)
            TEAM_POWERS[self.power].use(play, unit)


def ready(view: Battle, side: int) -> Iterator[UsePower]:
    """Yield the abilities that a side could use now."""
    force = view.sides[side]
    for unit in view.fighting(side):
        for name, power in TEAM_POWERS.items():
            if marks.has(unit, name) and power.ready(view, unit):
                yield UsePower(side=side, power=name, unit=unit.id)
    for name in (*force.powers, *(["plan-b"] if force.plan_b else [])):
        if name in FORCE_POWERS and FORCE_POWERS[name].ready(view, side):
            yield UsePower(side=side, power=name)


def due(battle: Battle) -> Iterator[UsePower]:
    """Yield the abilities that standing orders use as this turn begins."""
    for step in (step for side in (0, 1) for step in ready(battle, side)):
        unit = battle.find(step.unit)
        stance = battle.stance(unit) if unit else battle.force_stance(step.side)
        if unit:
            is_due = TEAM_POWERS[step.power].due(battle, unit)
        else:
            is_due = FORCE_POWERS[step.power].due(battle, step.side)
        if is_due and stance.powers == "use":
            yield step
