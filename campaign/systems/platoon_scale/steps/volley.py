"""One unit's fire at another, from the target's chance to hunker down to its test."""

from collections.abc import Mapping
from typing import Literal

from pydantic import JsonValue

from campaign.kit.battle import Blast
from campaign.systems.platoon_scale import wording
from campaign.systems.platoon_scale.battle import Battle, Play
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.orders import Shot
from campaign.systems.platoon_scale.rules import armor, morale, saves, shooting
from campaign.systems.platoon_scale.rules.dice import D10, Die, shown
from campaign.systems.platoon_scale.rules.saves import Hit
from campaign.systems.platoon_scale.rules.shooting import Attack
from campaign.systems.platoon_scale.steps import harm, valor
from campaign.systems.platoon_scale.steps.asking import Next, Stance, Step
from campaign.systems.platoon_scale.steps.morale import Suppression
from campaign.table.discs import Disc
from campaign.text import counted, inches, listed, strong


def hunker(play: Play, unit: Unit, depth: int) -> None:
    """Have a unit hunker down, if it wishes to and still may."""
    if depth and shooting.can_hunker(play.state, unit):
        unit.go.hunker = depth
        effect = f"it saves {depth} better and shoots {depth} worse"
        play.tell("hunker", f"{unit.label} hunkers down: {effect}.", unit=unit.id)


def offer_hunker(battle: Battle, unit: Unit, by: Unit) -> list["Hunker"]:
    """Return the question for a unit that is about to be attacked, if it may hunker down."""
    return [Hunker(side=unit.side, unit=unit.id, by=by.id)] * shooting.can_hunker(battle, unit)


class Volley(Step):
    """Fire is declared."""

    kind: Literal["volley"] = "volley"
    shot: Shot

    def run(self, play: Play) -> None:
        battle, shot = play.state, self.shot
        unit, target = battle.able(shot.unit), battle.able(shot.target)
        if not (unit and target and shooting.attacks(unit, shot)):
            return
        verb = "fires from overwatch at" if shot.overwatch else "fires at"
        text = (
            f"{strong(unit.label)} {verb} {strong(target.label)} ({inches(unit.gap_to(target))})."
        )
        arrow = wording.line_of_fire(unit, target.at)
        play.tell("shot", text, arrows=[arrow], unit=unit.id, target=target.id)
        play.then(*offer_hunker(battle, target, unit), Shoot(shot=shot))


class Hunker(Stance):
    """A unit that is shot at may hunker down. Out of its own go, that takes a Quality test."""

    kind: Literal["hunker"] = "hunker"
    subject, question = "hunkering down", "Hunker down?"
    by: str

    def prompt(self, view: Battle, side: int) -> str:
        unit = view.unit(self.unit)
        test = f", if it rolls {morale.quality(unit).total}+" * (view.active != side)
        return (
            f"{view.unit(self.by).label} is firing at {unit.label}. It can hunker down first{test}."
        )

    def apply(self, play: Play, orders: Mapping[int, JsonValue]) -> None:
        unit, depth = play.state.unit(self.unit), int(str(orders[self.side]))
        if play.state.active == self.side:
            hunker(play, unit, depth)
        elif depth:
            die = Die.rolled(play.dice(), morale.quality(unit))
            valor.throw(play, unit, "test", [die], HunkerTest(depth=depth))


class HunkerTest(Step):
    """A unit hunkers down if it has passed its test, or else cannot in this turn."""

    kind: Literal["hunker-test"] = "hunker-test"
    depth: int

    def run(self, play: Play) -> None:
        unit, [die] = play.state.unit(play.state.thrown.unit), play.state.thrown.dice
        unit.go.hunker_failed = not die.passes
        result = "passed" if die.passes else "failed"
        play.tell(
            "test", f"{unit.label} tries to hunker down. {shown([die])} → {result}.", brief=""
        )
        hunker(play, unit, self.depth)


class Shoot(Step):
    """The dice to hit are rolled."""

    kind: Literal["shoot"] = "shoot"
    shot: Shot

    def run(self, play: Play) -> None:
        unit = play.state.unit(self.shot.unit)
        volley = shooting.attacks(unit, self.shot)
        dice = [Die.rolled(play.dice(), attack.need, attack.name) for attack in volley]
        valor.throw(play, unit, "hit", dice, Hits(shot=self.shot))


class Hits(Step):
    """The hits are shared out and suffered, and then those who came under fire take their tests."""

    kind: Literal["hits"] = "hits"
    shot: Shot

    def run(self, play: Play) -> None:
        battle, dice = play.state, play.state.thrown.dice
        unit, target = battle.unit(self.shot.unit), battle.unit(self.shot.target)
        volley = shooting.attacks(unit, self.shot)
        landed = [attack for attack, die in zip(volley, dice, strict=True) if die.passes]
        count = strong(counted(len(landed), "hit"))
        scored = f"{unit.label} {f'scores {count} on' if landed else 'misses'} {target.label}"
        play.tell("hits", f"{scored}. {shown(dice)}.", brief=f"{scored}.", hits=len(landed))
        hits: dict[str, list[Hit]] = {target.id: []}
        for attack in landed:
            for victim in self._victims(play, unit, target, attack):
                hit = shooting.hit_from(battle, unit.at, victim, attack.ap)
                hits.setdefault(victim.id, []).extend(
                    saves.each(victim, hit) if attack.blast else [hit]
                )
        steps: list[Next] = []
        tests: list[Next] = []
        suppressive = any(attack.weapon.suppressive for attack in volley)
        for victim in map(battle.unit, hits):
            steps += harm.strike(victim, hits[victim.id], unit.id)
            worst = shooting.hit_from(battle, unit.at, victim, max(a.ap for a in volley))
            if armor.must_test(victim, [worst], battle.house):
                tests.append(Suppression(unit=victim.id, suppressive=suppressive))
        play.then(*steps, *tests)

    def _victims(self, play: Play, unit: Unit, target: Unit, attack: Attack) -> list[Unit]:
        battle = play.state
        if attack.blast:
            battle.blasts.append(Blast(name=attack.weapon.name, at=target.at, radius=attack.blast))
            caught = shooting.caught(battle, Disc(target.at, attack.blast))
            play.tell(
                "blast",
                f"The blast hits every figure of {listed(u.label for u in caught)}.",
                brief="",
            )
            return caught
        if not (friends := battle.foes(target)):
            return [target]
        face, worst = play.dice().roll(D10), battle.house.friendly_fire
        victim = min(friends, key=unit.range_to) if face <= worst else target
        text = f"Into the fight: {face} (a friend on {worst} or less) → {victim.label}."
        play.tell("stray", text, brief="", unit=victim.id)
        return [victim]
