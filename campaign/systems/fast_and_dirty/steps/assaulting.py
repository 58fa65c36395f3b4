"""Close assaults, on troops and on vehicles."""

from collections import Counter
from typing import Literal

from campaign.dice.pool import shown
from campaign.kit import placing
from campaign.referee.step import Play, Step
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Case, Meeting, Trial
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.orders import AnyStep, Deed, Travel
from campaign.systems.fast_and_dirty.ratings import total
from campaign.systems.fast_and_dirty.rules import assault
from campaign.systems.fast_and_dirty.rules.assault import DREW, LOST, NERVE, OVERRUN, WON
from campaign.systems.fast_and_dirty.rules.movement import CHARGE
from campaign.systems.fast_and_dirty.steps import hits, testing
from campaign.systems.fast_and_dirty.steps.choosing import take_losses
from campaign.systems.fast_and_dirty.steps.firing import Fire
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.systems.fast_and_dirty.steps.retreating import GiveGround
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.systems.fast_and_dirty.wording import best_of, working
from campaign.table import paths
from campaign.table.grid import Point
from campaign.text import counted, strong

#: The inches that the loser falls back, and that both sides do after a draw.
BEATEN, DRAWN = 6, 3
_PARRY = 5


class Assault(Travel):
    """A unit declares an assault, braves the free shot or tests its nerve, and goes in."""

    kind: Literal["assault"] = "assault"

    pace: str = CHARGE
    target: str
    #: The inches that it goes before the free shot is taken.
    run_up: float = 0

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit, target = battle.able(self.unit), battle.able(self.target)
        if not (unit and target):
            return
        placing.reveal(play, unit)
        play.tell("assault", f"{strong(unit.label)} assaults {target.label}.", unit=unit.id)
        if target.vehicle and not testing.passes(play, unit, NERVE, ("goes in", "hesitates")):
            unit.pace, unit.moved = "", 0
            return
        first, rest = (
            paths.between(self.path, *span)
            for span in ((0, self.run_up), (self.run_up, paths.length(self.path)))
        )
        steps: list[AnyStep] = [Move(unit=unit.id, path=first, pace=self.pace)] * (len(first) > 1)
        if not target.vehicle and battle.stance(target, "defence") == "fire":
            steps.append(Fire(unit=target.id, target=unit.id, occasion="defence"))
        steps += [Move(unit=unit.id, path=rest, pace=self.pace)] * (len(rest) > 1)
        play.then(*steps, Melee(unit=unit.id, target=target.id))


class Melee(Deed):
    """A unit that has made contact fights."""

    kind: Literal["melee"] = "melee"

    target: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit, target = battle.able(self.unit), battle.able(self.target)
        if not (unit and target and unit.fit and unit.touches(target)):
            return
        points.CONTACTED(play, Meeting(battle, unit, target))
        if not (unit.position and unit.fit and target.position and target.fit):
            return
        if target.vehicle:
            target.shaken = target.shaken or "assaulted"
            attack_by_hand(play, unit, target)
        else:
            _fight(play, unit, target)


class Disengage(Step[Battle]):
    """With the losses removed, the loser of an assault falls back, or after a draw both do."""

    kind: Literal["disengage"] = "disengage"

    #: The attacker and then the defender, each with the place that its enemy fought from.
    origins: dict[str, Point]
    loser: str | None

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        left = [unit for unit in map(battle.able, self.origins) if unit]
        retiring = [unit for unit in left if self.loser in (None, unit.id)]
        huge = [unit for unit in left if unit.fit and points.REPELS(Case(battle, unit))]
        if len(huge) == 1:
            retiring = [unit for unit in left if unit is not huge[0]]
        far = BEATEN if self.loser else DRAWN
        play.then(
            *(
                GiveGround(side=unit.side, unit=unit.id, origin=self.origins[unit.id], inches=far)
                for unit in retiring
            )
        )


def attack_by_hand(play: Play[Battle], unit: Unit, vehicle: Unit) -> None:
    """Hit a vehicle once for each figure that has an anti-tank weapon."""
    battle, origin = play.state, unit.at
    for weapon, count in Counter(assault.charges_carried(battle, unit)).items():
        if vehicle.position:
            play.tell(
                "charges", f"{unit.label} makes {counted(count, 'hit')} by hand on {vehicle.label}."
            )
            hits.suffer(
                play,
                Attack(battle, vehicle, weapon, origin, unit, marks=False, by_hand=True),
                count,
            )


def _fight(play: Play[Battle], unit: Unit, target: Unit) -> None:
    battle, both = play.state, ((unit, target), (target, unit))
    ours, theirs = (
        _score(play, unit, target, charging=True),
        _score(play, target, unit, charging=False),
    )
    winner, loser = both[ours < theirs]
    if assault.overruns(max(ours, theirs), min(ours, theirs)):
        text = f"{loser.label} is {strong('overrun')}."
        play.tell("victor", text, winner=winner.id, overrun=True)
        kills = _kill_roll(play, loser, [f"{len(loser.fit)} overrun"], len(loser.fit), OVERRUN)
        take_losses(play, winner, _parried(play, winner, kills), killer=loser)
        take_losses(play, loser, sum(figure.wounds for figure in loser.fit), killer=winner)
        return
    drawn = ours == theirs
    text = f"It is {strong('a draw')}." if drawn else f"{strong(winner.label)} wins."
    play.tell("victor", text, winner=None if drawn else winner.id, overrun=False)
    tolls = []
    for one, other in both:
        dice = assault.kill_dice(battle, one, other)
        why = [f"{dice[0].dice} {dice[0].why}", *map(str, dice[1:])]
        tolls.append(
            _kill_roll(
                play, one, why, total(dice), DREW if drawn else WON if one is winner else LOST
            )
        )
    tolls = [_parried(play, other, kills) for (_, other), kills in zip(both, tolls, strict=True)]
    origins = {one.id: other.at for one, other in both}
    play.then(Disengage(origins=origins, loser=None if drawn else loser.id))
    for (one, other), kills in zip(both, tolls, strict=True):
        take_losses(play, other, kills, killer=one)


def _score(play: Play[Battle], unit: Unit, enemy: Unit, *, charging: bool) -> int:
    score = assault.score(play.state, unit, enemy, charging=charging)
    faces = points.REROLL(play, Trial(play.state, unit, "assault"), d6(play, score.dice))
    result = max(faces, default=0) + total(score.reasons)
    sums = working(best_of(faces, 1), score.reasons) + f" = {strong(result)}" * bool(score.reasons)
    text = f"{unit.label} rolls {sums}."
    play.tell("assault-roll", text, brief="", unit=unit.id, total=result)
    return result


def _kill_roll(play: Play[Battle], unit: Unit, why: list[str], dice: int, needs: int) -> int:
    faces = sorted(d6(play, dice), reverse=True)
    text = f"{unit.label} kills on {needs}+ ({', '.join(why)}): {shown(faces, needs)}."
    play.tell("kill-dice", text, brief="", unit=unit.id, dice=dice, needs=needs)
    return sum(face >= needs for face in faces)


def _parried(play: Play[Battle], unit: Unit, kills: int) -> int:
    """Return the kills that are left after a unit's one save against each."""
    if not (kills and (why := points.PARRIES(Case(play.state, unit)))):
        return kills
    faces = sorted(d6(play, kills), reverse=True)
    play.tell("save", f"{unit.label} saves on {_PARRY}+ ({why}): {shown(faces, _PARRY)}.", brief="")
    return sum(face < _PARRY for face in faces)
