"""The attacks of a shot, with the checks before their dice and after them."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.procedures import (
    crewing,
    demolition,
    missiles,
    piercing,
    wrecking,
)
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.procedures.survival import Harm
from campaign.systems.tomorrows_war.procedures.wounding import strike
from campaign.systems.tomorrows_war.rules import (
    alarms,
    armour,
    cover,
    fire,
    gunnery,
    morale,
    structures,
)
from campaign.systems.tomorrows_war.rules.checks import quality_check
from campaign.systems.tomorrows_war.rules.morale import Trigger
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.table.grid import Point
from campaign.table.terrain import Feature


@dataclass
class Burst:
    """A shot under way. A unit checks Morale once before its attacks, and once after them all."""

    play: Play
    firer: Unit
    parts: Sequence[Shot]
    #: Where it seems to come from.
    threat: Point
    #: Whom it has hit, other than in a hull.
    hit: list[Figure] = field(default_factory=list)
    _braced: set[str] = field(default_factory=set)
    _owed: dict[str, Trigger | None] = field(default_factory=dict)

    def make(self, part: Shot, headline: str, fire_back: Callable[[], None]) -> None:
        """Resolve one of its attacks."""
        if part.at_hull:
            self._on_a_hull(part, headline, fire_back)
        elif building := structures.targeted(self.play.state, part):
            self._on_a_building(part, building, headline)
        else:
            self._on_figures(part, headline)

    def on_the_occupants(self, part: Shot, units: Sequence[Unit]) -> None:
        """Make an attack on everyone who is in a building."""
        play = self.play
        for unit in units:
            reveal(play, unit)
            shelter = cover.shelter(play.state.ground, part.firer, unit)
            headline = f"The blast reaches {unit.label}"
            play.tell("blow", f"{headline}.", brief="", unit=unit.id)
            self._on_figures(replace(part, target=unit, shelter=shelter), headline)

    def finish(self) -> None:
        """Take the checks that its attacks have called for."""
        for unit_id, trigger in self._owed.items():
            if unit := self.play.state.find(unit_id):
                check_morale(self.play, unit, trigger, self.threat, self.firer)
                wrecking.crew_lost(self.play, unit, self.threat)

    def _brace(self, unit: Unit, part: Shot) -> None:
        if unit.id not in self._braced:
            self._braced.add(unit.id)
            trigger = alarms.before_the_dice(part, self.parts)
            check_morale(self.play, unit, trigger, self.threat, self.firer)

    def _owe(self, unit: Unit, trigger: Trigger | None = None) -> None:
        self._owed[unit.id] = alarms.gravest([self._owed.get(unit.id), trigger])

    def _on_a_building(self, part: Shot, building: Feature, headline: str) -> None:
        battle = self.play.state
        inside = structures.occupants(battle, building)
        others = [unit for unit in inside if unit.fighters and unit.id != part.target.id]
        fell = demolition.batter(self.play, building, structures.battering(part))
        self._on_figures(structures.shaken(part, fell=fell), headline)
        blast = structures.shaken(structures.heaviest(part), fell=fell)
        self.on_the_occupants(blast, others)
        if fell:
            demolition.collapse(battle, building)

    def _on_figures(self, part: Shot, headline: str) -> None:
        """Resolve an attack on infantry, a gun's crew, riders or a commander in his hatch."""
        play, firer, unit = self.play, part.firer, self.play.state.unit(part.target.id)
        if not unit.vehicle:
            self._brace(unit, part)
            self._owe(unit)
        attack = gunnery.firepower(part)
        if not (unit.fighters and attack.size):
            return
        if unit is part.target:
            _try_for_cover(play, part)
        marksman = marks.has(firer, "marksman") and part.in_optimum_range
        harm = Harm(part.weapons, part.tech, picks=marksman or marks.has(firer, "snipers"))
        defence = fire.defense(part, attack.size)
        faces, hit, burned = strike(
            play, part.target, attack, defence, headline, by=firer, harm=harm
        )
        if unit.vehicle and hit:
            piercing.lose_the_commander(play, unit, self.threat)
        elif unit.vehicle:
            crewing.flinch(play, unit)
        else:
            after = morale.CASUALTIES if hit else morale.suppression(part, faces)
            self._owe(unit, morale.FLAME if burned else after)
        if burned and unit.position:
            demolition.scorch(play, unit)
        self.hit += hit

    def _on_a_hull(self, part: Shot, headline: str, fire_back: Callable[[], None]) -> None:
        play, target = self.play, part.target
        self._brace(target, part)
        if target.vehicle and not target.fighters:
            return
        if missiles.dodged(play, part, fire_back) or missiles.intercepted(play, part):
            return
        arc = armour.struck_on(part)
        bricks = part.weapon and part.weapon.launched and marks.has(target, "reactive-armour")
        if target.hull:
            piercing.attack(play, part, headline, self.threat)
        if bricks and arc not in target.stripped and arc != "deck":
            missiles.set_off_the_bricks(play, part, arc)


def answer_for(
    play: Play, firer: Unit, hit: Sequence[Figure], threat: Point, in_mobs: int = 0
) -> None:
    """Count the civilians whom a unit has hit, and check its morale for any non-combatant.

    A unit that is still hidden takes no check, which would give it away.
    """
    civilians = in_mobs + sum(figure.role in ("civilian", "supporter") for figure in hit)
    for _ in range(civilians):
        play.state.credit(firer.side, "civilian")
    if not firer.hidden and (civilians or any(figure.captive for figure in hit)):
        trigger = morale.CIVILIAN_HIT if civilians else morale.PRISONER_HIT
        check_morale(play, firer, trigger, threat)


def _try_for_cover(play: Play, shot: Shot) -> None:
    unit = shot.target
    if cover.may_try_cover(unit, exposed=shot.shelter.exposed):
        roll = quality_check(unit, play.dice())
        unit.turn.tried_cover, unit.prone = True, roll.passed
        result = "gets" if roll.passed else "fails to get"
        play.tell("cover", f"{unit.label} {result} In Cover: {roll}.", brief="", unit=unit.id)
