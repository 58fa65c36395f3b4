"""An attack on a hull: its dice against the armour's."""

from campaign.dice import matching
from campaign.dice.pool import Pool, shown
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import crewing, wrecking
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.procedures.survival import Harm
from campaign.systems.tomorrows_war.procedures.wounding import knock_down, note_the_deeds
from campaign.systems.tomorrows_war.rules import armour, damage, fire, gunnery, weapon_dice
from campaign.systems.tomorrows_war.rules.checks import TARGET, quality_check
from campaign.systems.tomorrows_war.rules.morale import Trigger
from campaign.systems.tomorrows_war.rules.odds import average
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.table.grid import Point
from campaign.text import counted, strong

LUCKY_SHOT = "one-in-a-million"


def roll(
    play: Play, target: Unit, attack: Pool, defence: Pool, headline: str, by: Unit | None = None
) -> int:
    """Roll an attack against armour, and return the successes that it cannot match."""
    dice = play.dice()
    fired, defended = attack.roll(dice), defence.roll(dice)
    hits = fire.hits(fired, defended)
    if by:
        force = play.state.sides[by.side]
        force.hits += hits
        force.expected_hits += average(matching.odds(attack.sides, defence.sides, TARGET))
        note_the_deeds(play.state, by, target, hits)
    result = f"{strong(counted(hits, 'hit'))}." if hits else "no hits."
    play.tell(
        "fire",
        f"Firepower {attack.explained()}: {shown(fired, TARGET)}\n"
        f"Defense {defence.explained()}: {shown(defended, TARGET)} → {result}",
        brief=f"{headline}: {result}",
        target=target.id,
        firepower=list(attack.sides),
        defense=list(defence.sides),
        hits=hits,
    )
    return hits


def attack(play: Play, part: Shot, headline: str, threat: Point) -> None:
    """Fire one weapon at a hull, with all that can follow for the vehicle."""
    target, force = part.target, play.state.sides[part.firer.side]
    anti_tank = bool(weapon_dice.pierces(part))
    if anti_tank and target.vehicle and target.side != part.firer.side and LUCKY_SHOT in force.hand:
        _lucky_shot(play, part)
        return
    hits = roll(play, target, gunnery.firepower(part), armour.defense(part), headline, part.firer)
    if hits and anti_tank and marks.has(target, "unbuttoned"):
        _risk_the_commander(play, target, threat)
    result = None
    if hits and target.hull:
        column, modifiers = damage.column_of(part), damage.modifiers(part)
        harm = Harm(part.weapons, part.tech)
        result = wrecking.penetrate(play, target, hits, column, threat, *modifiers, harm=harm)
    if anti_tank and result != damage.SUPPRESSED:  # That result has its own check.
        crewing.flinch(play, target)
    if part.weapon and part.weapon.kind == "flame" and target.vehicle:
        _catch_fire(play, target, threat)


def lose_the_commander(play: Play, unit: Unit, threat: Point) -> None:
    """Test a crew whose commander has been hit in his hatch."""
    crewing.button_up(unit)
    if not wrecking.crew_lost(play, unit, threat):
        check_morale(play, unit, Trigger("losing its commander", shift=-1), threat)


def _risk_the_commander(play: Play, unit: Unit, threat: Point) -> None:
    commander, face = unit.leader or unit.fighters[0], play.dice().roll(6)
    text = (
        f"In the hatch, {commander.name} is {strong('down') if face == 1 else 'unhurt'} ({face})."
    )
    play.tell("hatch", text, brief=text * (face == 1))
    if face == 1 and knock_down(play, unit, [commander]):
        lose_the_commander(play, unit, threat)


def _catch_fire(play: Play, unit: Unit, threat: Point) -> None:
    face = play.dice().roll(6)
    if face > 1:
        play.tell("blaze", f"{unit.label} does not catch fire ({face}).", brief="")
        return
    doused = quality_check(unit, play.dice())
    result = "but the crew puts it out" if doused.passed else f"and {strong('burns out')}"
    play.tell("blaze", f"{unit.label} catches fire (1), {result}: {doused}.")
    if not doused.passed:
        wrecking.bail_out(play, unit, threat, "burning")


def _lucky_shot(play: Play, part: Shot) -> None:
    battle, side = play.state, part.firer.side
    battle.sides[side].hand.remove(LUCKY_SHOT)
    for unit in battle.units:
        marks.add(unit, "heartened" if unit.side == side else "dismayed")
    account = f"{battle.sides[side].name} plays {strong('One in a Million')}"
    play.tell("card", f"{account}.", card=LUCKY_SHOT)
    wrecking.suffer(play, part.target, damage.BREW_UP, part.firer.at, "No dice are needed")
