"""Firing, and blasts."""

from dataclasses import replace
from typing import ClassVar, Literal

from campaign.kit import placing
from campaign.kit.battle import Blast
from campaign.referee.scene import Arrow
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Burst, Meeting, Occasion, Shot, Trial
from campaign.systems.fast_and_dirty.country import COVERS
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.orders import Deed
from campaign.systems.fast_and_dirty.rules import aiming, shooting, sight
from campaign.systems.fast_and_dirty.rules.aiming import Aim
from campaign.systems.fast_and_dirty.rules.shooting import RANGING, Effect
from campaign.systems.fast_and_dirty.steps import hits, testing
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.systems.fast_and_dirty.weapons import Weapon
from campaign.systems.fast_and_dirty.wording import best_of, working
from campaign.table import places
from campaign.table.grid import Point
from campaign.text import counted, inches, strong

_VERBS = {"defence": "takes its free shot", "opportunity": "takes opportunity fire"}


class Fire(Deed):
    """A unit fires at a target. By its own order, it takes the next best if that one is gone."""

    kind: Literal["fire"] = "fire"
    shoots: ClassVar[bool] = True

    target: str | None = None
    occasion: Occasion = "order"
    #: The target of each gun that has its own, and where a blast at the main target is to land.
    guns: dict[str, str] = {}
    aim: Point | None = None
    #: Its blasts are fired although they would catch its own side's troops.
    reckless: bool = False
    #: Its targets have had their chance to get out of the way.
    warned: bool = False

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        if not (unit := battle.able(self.unit)):
            return
        aim = Aim(battle, unit, self.occasion)
        if not (shots := self.shots(aim)):
            self._excuse(play, aim)
            return
        if not (self.warned or self.occasion == "defence"):
            targets = {shot.target.id: shot.target for shot in shots}.values()
            if steps := [s for t in targets for s in points.EVADES(Meeting(battle, unit, t))]:
                play.then(*steps, self.model_copy(update={"warned": True}))
                return
        placing.reveal(play, unit)
        unit.fired = True
        # All of a unit's fire is one burst, so the marker from one gun does not hinder the next.
        for shot, effect in [(shot, shooting.effect(shot)) for shot in shots]:
            if shot.target.position and unit.position and not points.SHOT_TAKEN(play, shot, False):
                if shooting.bursts(shot):
                    self._shell(play, shot)
                else:
                    _shoot(play, shot, effect)

    def shots(self, aim: Aim) -> list[Shot]:
        """Return what it fires, as things stand."""
        chosen = [enemy for enemy in aim.targets if enemy.id == self.target]
        chosen += aim.targets if self.occasion in ("order", "parting") else []
        return aim.allot(chosen[0], self.guns, self._withheld) if chosen else []

    def _withheld(self, shot: Shot) -> bool:
        return not self.reckless and bool(shooting.endangered(shot, self.aim))

    def _excuse(self, play: Play[Battle], aim: Aim) -> None:
        """Tell why there is no fire at a target."""
        battle, unit = play.state, aim.unit
        if not (target := battle.able(self.target or "")) or target.hidden:
            return
        head, told = f"{unit.label} does not fire at {target.label}", battle.audience(unit)
        if why := aiming.cannot_fire(battle, unit, self.occasion):
            text = f"{unit.label} {why}."
        elif any(map(self._withheld, aim.shots(target))) and target in aim.targets:
            text, told = f"{head}, for the sake of its own side.", unit.side
        elif target in aim.targets:
            text = f"{unit.label} holds its fire."
        else:
            text = f"{head}: {aim.objection(target)}."
        play.tell("no-shot", text, brief="", to=told, unit=unit.id)

    def _shell(self, play: Play[Battle], shot: Shot) -> None:
        weapon, target, at = shot.gun.weapon, shot.target, shooting.impact(shot, self.aim)
        announce(play, shot, "")
        if not testing.passes(play, shot.unit, RANGING, ("is on target", "is off target")):
            strayed = points.STRAYS(play, replace(shot, target=target.imagined(at)), ())
            if not strayed:
                hits.suffer(play, shooting.attack(shot), 0)
                return
            at = strayed[0]
        burst(play, at, weapon, shot.unit, marks=shot.occasion != "defence")


def announce(play: Play[Battle], shot: Shot, rolled: str, **facts: int) -> None:
    """Tell who fires what at whom, and whatever was rolled for it."""
    unit, target, gun = shot.unit, shot.target, shot.gun
    weapon = f" with its {gun.weapon.name}" * (gun.weapon.kind == "heavy")
    lie = f"{inches(shot.range)}, {COVERS[sight.cover(shot.battle, unit.at, target)]}"
    head = f"{strong(unit.label)} {_VERBS.get(shot.occasion, 'fires')} at {target.label}{weapon}"
    scored = f": {counted(facts['hits'], 'hit')}" if "hits" in facts else ""
    play.tell(
        "shot",
        f"{head} ({lie}). {rolled}".strip(),
        brief=f"{head}{scored}.",
        to="all",
        arrows=[Arrow(kind="fire", side=unit.side, points=(unit.at, target.at))],
        unit=unit.id,
        target=target.id,
        **facts,
    )


def roll_effect(
    play: Play[Battle], effect: Effect, firer: Unit | None = None
) -> tuple[int, int, str]:
    """Return a Fire Effect, its hits, and the working. A firer may have a second try."""
    faces = d6(play, effect.dice)
    faces = points.REROLL(play, Trial(play.state, firer, "fire"), faces) if firer else faces
    extra = d6(play, len(effect.extra))
    rating = effect.rating(faces, extra)
    count = effect.hits(rating)
    rolled = [f"+{face} {weapon}" for face, weapon in zip(extra, effect.extra, strict=True)]
    sums = working(best_of(faces, effect.kept), [*rolled, *effect.reasons])
    sums += f" = {rating}" * bool(rolled or effect.reasons)
    return rating, count, f"{sums}, at {effect.per_hit} a hit → {strong(counted(count, 'hit'))}."


def _shoot(play: Play[Battle], shot: Shot, effect: Effect) -> None:
    rating, count, told = roll_effect(play, effect, shot.unit)
    announce(play, shot, f"Fire Effect {told}", effect=rating, hits=count)
    attack = replace(shooting.attack(shot), effect=rating)
    rocket = "missile" in attack.weapon.tags
    hits.suffer(play, attack, 0 if rocket and points.INTERCEPTED(play, attack, False) else count)


def burst(
    play: Play[Battle],
    at: Point,
    weapon: Weapon,
    attacker: Unit | None = None,
    *,
    marks: bool = True,
) -> None:
    """Strike all the troops whose footprints a blast touches, friend or foe."""
    battle, blast = play.state, Blast(name=weapon.name, at=at, radius=weapon.blast)
    origin = attacker.position if attacker and attacker.position else at
    points.BURSTS(play, Burst(battle, at, weapon.blast))
    caught = [unit for unit, _ in placing.under(battle, blast) if not unit.vehicle]
    attacks = [Attack(battle, unit, weapon, origin, attacker, marks=marks) for unit in caught]
    if attacks and origin != at and points.INTERCEPTED(play, attacks[0], False):
        return
    battle.blasts.append(blast)
    if all(unit.hidden for unit in caught):
        play.tell(
            "blast", f"The blast at {places.describe(battle.table, at)} catches no one in view."
        )
    for attack in attacks:
        unit = attack.unit
        placing.reveal(play, unit)
        cover = sight.cover(battle, origin, unit)
        rating, count, told = roll_effect(play, shooting.strike(weapon, cover))
        head = f"The blast catches {unit.label}"
        brief = f"{head}: {counted(count, 'hit')}."
        play.tell(
            "strike",
            f"{head} ({COVERS[cover]}): {told}",
            brief=brief,
            unit=unit.id,
            effect=rating,
            hits=count,
        )
        hits.suffer(play, replace(attack, effect=rating), count)
