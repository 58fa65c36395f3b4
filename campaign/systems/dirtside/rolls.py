"""The dice referee: the rules' rolls, for a game that is played somewhere else."""

from dataclasses import dataclass
from typing import Annotated, get_args

from campaign.referee import inputs
from campaign.referee.inputs import Choice, Flag, Number
from campaign.referee.odds import Odds, percent
from campaign.referee.rolls import Roll, Rollbook
from campaign.referee.tray import Tray
from campaign.refusal import Refused
from campaign.systems.dirtside import wording
from campaign.systems.dirtside.country import Screen
from campaign.systems.dirtside.designs import Face
from campaign.systems.dirtside.house import Pot
from campaign.systems.dirtside.rules import assault, chits, defences, dice, nerve, shots
from campaign.systems.dirtside.rules.nerve import Threat
from campaign.systems.dirtside.rules.shots import Posture, Shot
from campaign.systems.dirtside.typed import EXAMPLE, Typed, read_element
from campaign.systems.dirtside.weapons import GRADES, Grade
from campaign.text import counted, inches, listed, strong

_ELEMENT = inputs.Typed(f"Saved, or such as {EXAMPLE}", read_element, True)
_UNIT = inputs.Typed(
    "A saved unit, or a quality and a leader such as veteran 1", read_element, True
)
_COVERS = {
    "none": (Screen(), Posture()),
    "soft": (Screen(soft=True), Posture()),
    "urban": (Screen(soft=True, urban=True), Posture()),
    "dug in": (Screen(dug_in=True), Posture()),
    "hull down": (Screen(crest=True), Posture()),
    "turret down": (Screen(crest=True), Posture(turret_down=True)),
    "evading": (Screen(), Posture(evading=True)),
    "pop-up": (Screen(), Posture(popped_up=True)),
}
_GRADES = {grade: grade for grade in GRADES}


@dataclass(frozen=True, kw_only=True)
class _Shooting(Roll):
    firer: Annotated[Typed, _ELEMENT]
    target: Annotated[Typed, _ELEMENT]
    range: Annotated[int, Number("In inches, rounded up", 0, 200)] = 12
    cover: Annotated[str, Choice("The target's cover", {key: key for key in _COVERS})] = "none"
    arc: Annotated[Face, Choice("Where it is struck", {f: f for f in get_args(Face)})] = "front"

    def shot(self, *, hasty: bool = False, melee: bool = False) -> Shot:
        firer, target = self.firer.element, self.target.element
        arms = [arm for arm in self.firer.weapons if not (firer.team and arm.kind.method == "gun")]
        if melee:
            arms = [*filter(None, [assault.weapon(firer, target)])]
        if not arms:
            raise Refused("The firer has no weapon that it can use.", "Add one, such as HKP/3.")
        screen, posture = _COVERS[self.cover]
        far = 0 if melee else self.range
        tried = (Shot(firer, w, target, far, self.arc, screen, posture, hasty, melee) for w in arms)
        if (shot := next((shot for shot in tried if shot.possible), None)) is None:
            names = listed((arm.name for arm in arms), "or")
            cause = f"There is no shot at that target at {inches(far)} with {names}."
            raise Refused(cause, "Change the weapon, the range or the target.")
        return shot

    def draw(self, tray: Tray, shot: Shot, hits: int) -> None:
        draw, effects = shots.draw(shot), []
        for _ in range(hits):
            drawn = chits.drawn(tray.dice("the chits"), Pot(), draw.chits)
            effects.append(effect := chits.effect(draw, drawn))
            result = strong(effect.words(vehicle=bool(shot.target.design)))
            tray.say(f"{shot.weapon.name}: {chits.told(draw, drawn)} → {result}.")
            if effect.misfire or effect.destroyed:
                break
        tray.facts["destroyed"] = any(effect.destroyed for effect in effects)
        tray.facts["damaged"] = any(effect.damaged for effect in effects)


@dataclass(frozen=True, kw_only=True)
class Fire(_Shooting):
    """Roll one element's shot with a gun, a missile, a rocket or small arms."""

    name, title = "fire", "Fire"

    moving: Annotated[bool, Flag("The firer uses over half of its move")] = False

    def odds(self) -> Odds:
        shot = self.shot(hasty=self.moving)
        kill, harm, _ = shots.chances(shot, Pot())
        hit = f"It hits {percent(1 - shots.hits(shot)[0])} of the time"
        lines = [f"{wording.working(shot)}.", f"{hit}, and harms without killing {percent(harm)}."]
        return Odds("kills", [1 - kill, kill], shot.weapon.name, lines)

    def make(self, tray: Tray) -> None:
        shot = self.shot(hasty=self.moving)
        tray.facts |= {"hits": shot.weapon.barrels, "destroyed": False, "damaged": False}
        if not (shot.rolls_to_hit and (die := shots.aim(shot))):
            self.draw(tray, shot, shot.weapon.barrels)
            return
        contest = dice.contest(tray.dice("the shot"), die, shots.guard(shot), shot.weapon.barrels)
        result = strong(counted(contest.wins, "hit")) if contest.wins else "miss"
        tray.say(f"{shot.weapon.name}: {contest} → {result}.")
        tray.facts["hits"] = contest.wins
        if contest.wins:
            # What the hits do is not known until their chits are drawn.
            tray.facts |= {"destroyed": None, "damaged": None}
            both = {"firer": self.firer.typed, "target": self.target.typed}
            given = {"range": self.range, "arc": self.arc, "hits": contest.wins}
            tray.offer("Draw the chits", "chits", slot=0, **both, **given)


@dataclass(frozen=True, kw_only=True)
class Chits(_Shooting):
    """Draw the damage chits for a hit, or for an element in a close assault."""

    name, title = "chits", "Damage Chits"

    hits: Annotated[int, Number("How many hits", 1, 4)] = 1
    assault: Annotated[bool, Flag("It is in a close assault")] = False

    def make(self, tray: Tray) -> None:
        self.draw(tray, self.shot(melee=self.assault), self.hits)


@dataclass(frozen=True, kw_only=True)
class Confidence(Roll):
    """Take a confidence test or a reaction test, or rally."""

    name, title = "confidence", "Confidence Test"

    unit: Annotated[Typed, _UNIT]
    threat: Annotated[int, Number("The threat level, or to rally the commander's rating", 0, 6)] = 1

    def odds(self) -> Odds:
        die, threat = nerve.quality_die(self.unit.quality), Threat(self.threat, "threat")
        faces = (dice.Rolled(die, face) for face in range(1, die.sides + 1))
        drops = [nerve.Test(rolled, self.unit.leadership, threat).drop for rolled in faces]
        working = f"It passes on a roll of over {self.unit.leadership + self.threat}."
        return Odds(
            "levels lost", [drops.count(n) / die.sides for n in range(3)], str(die), [working]
        )

    def make(self, tray: Tray) -> None:
        threat = Threat(self.threat, "threat")
        test = nerve.take(tray.dice("the test"), self.unit.quality, self.unit.leadership, threat)
        tray.say(f"{test} → {strong('passes' if test.passed else 'fails')}.")
        if test.drop:
            tray.say(f"If that was for confidence, it drops {counted(test.drop, 'level')}.")
        tray.facts |= {"passed": test.passed, "drop": test.drop}


@dataclass(frozen=True, kw_only=True)
class Firefight(Roll):
    """Roll for how many of a unit's teams fire to effect."""

    name, title = "firefight", "Fire Effectiveness"

    unit: Annotated[Typed, _UNIT]
    teams: Annotated[int, Number("The rifle and APSW teams that are in range", 1, 26)] = 4
    under_fire: Annotated[bool, Flag("It has an Under Fire marker")] = False

    def make(self, tray: Tray) -> None:
        die = nerve.fire_die(self.unit.quality, under_fire=self.under_fire)
        rolled = die.roll(tray.dice("the firefight"))
        result = nerve.effectiveness(rolled.face, self.unit.leadership)
        count = nerve.firing(self.teams, result)
        tray.say(f"{rolled} v leader {self.unit.leadership} → {strong(result)}.")
        tray.say(f"Chits are drawn by {count} of {counted(self.teams, 'team')}.")
        tray.facts["teams"] = count


@dataclass(frozen=True, kw_only=True)
class Intercept(Roll):
    """Roll for an Area Defence System against missiles."""

    name, title = "intercept", "Area Defence"

    ads: Annotated[Grade, Choice("The grade of the ADS", _GRADES)]
    guidance: Annotated[Grade, Choice("The missiles' guidance", _GRADES)] = "basic"
    missiles: Annotated[int, Number("How many it engages", 1, 4)] = 1

    def make(self, tray: Tray) -> None:
        if self.missiles > (most := defences.most_missiles(self.ads)):
            raise Refused(f"That ADS can engage only {most} missiles.", "Let the others through.")
        die, stopped = defences.interception(self.ads, self.missiles), 0
        for _ in range(self.missiles):
            against = [dice.graded(self.guidance, "guidance")]
            contest = dice.contest(tray.dice("the interception"), die, against)
            tray.say(f"{contest} → {strong('shot down') if contest.wins else 'it gets through'}.")
            stopped += contest.wins
        tray.facts["stopped"] = stopped


ROLLS = Rollbook(
    rolls=(Fire, Chits, Confidence, Firefight, Intercept),
    describe=lambda text: read_element(text).words,
    example=EXAMPLE,
)
