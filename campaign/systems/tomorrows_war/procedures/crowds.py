"""What is done to civilian mobs, and what they do by themselves."""

from campaign.dice.pool import Reason
from campaign.referee.scene import Arrow
from campaign.systems.tomorrows_war import armoury, marks, views
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.orders import Sway
from campaign.systems.tomorrows_war.populace import Mob
from campaign.systems.tomorrows_war.procedures import custody, recruiting
from campaign.systems.tomorrows_war.rules import crowds
from campaign.systems.tomorrows_war.rules.checks import check, quality_check
from campaign.table import paths, places
from campaign.table.paths import Path
from campaign.text import counted, plain, strong


def find(battle: Battle, name: str) -> Mob | None:
    """Return a mob, if it is still on the table."""
    return next((mob for mob in battle.mobs if mob.name == name), None)


def disperse(play: Play, unit: Unit, mob: Mob) -> None:
    """Have a unit reason with a mob, which takes a roll over the Insurgency Level."""
    battle = play.state
    roll = quality_check(unit, play.dice(), *crowds.dispersal(battle, unit))
    goes = roll.total > battle.insurgency_level
    result = strong("disperses") if goes else "fails to disperse"
    needed = f"needing more than {battle.insurgency_level}"
    text = f"{unit.label} {result} {mob.name}: {plain(str(roll))}, {needed}."
    play.tell("disperse", text, unit=unit.id, passed=goes)
    if goes:
        battle.mobs.remove(mob)
        battle.credit(unit.side, "dispersed")
        unit.achieved = True


def sway(play: Play, unit: Unit, order: Sway) -> None:
    """Have a popular leader work on a mob, which takes a roll under the Insurgency Level."""
    battle, leader = play.state, unit.leader
    mob = find(battle, order.mob)
    if not (mob and leader and unit.touches(mob)):
        return
    against = (Reason(-reason.dice, reason.why) for reason in marks.at(unit, "persuasion"))
    roll = check(6, play.dice(), *against)
    listens = roll.total < battle.insurgency_level
    result = strong("sways") if listens else "fails to sway"
    needed = f"needing less than {battle.insurgency_level}"
    text = f"{leader.name} {result} {mob.name}: {plain(str(roll))}, {needed}."
    play.tell("sway", text, unit=unit.id, passed=listens)
    if not listens:
        return
    if not mob.swayed:
        mob.swayed = True
        battle.credit(unit.side, "swayed")
    if order.path:
        move(play, mob, order.path, unit.side)
    elif len(unit.fighters) > 1:
        _arm(play, unit, mob)
    else:
        play.tell("mob", f"{leader.name} has no one left to hand out weapons.", unit=unit.id)


def move(play: Play, mob: Mob, path: Path, side: int | None = None) -> None:
    """Take a mob along a path, and say so."""
    mob.at = path[-1]
    text = f"{mob.name} moves to {places.describe(play.state.table, mob.at)}."
    arrows = [] if side is None else [Arrow(kind="move", side=side, points=path)]
    play.tell("mob", text, brief="", arrows=arrows)


def drift(play: Play) -> None:
    """Move each mob that no one steers toward the nearest gunfire."""
    battle = play.state
    for mob in battle.mobs:
        way = crowds.drift(views.view(battle, None), mob) if mob.steered_by is None else None
        if way and paths.length(way) >= paths.STRIDE:
            move(play, mob, way)


def _arm(play: Play, unit: Unit, mob: Mob) -> None:
    battle = play.state
    roll, escort = play.dice().roll(6), len(unit.fighters) - 1
    rifleman = Figure(id="", name="", side=unit.side, quality=unit.quality, morale=unit.morale)
    kit = unit.model_dump(include={"side", "confidence", "supply", "armour", "tech", "traits"})
    like = Unit(id="", name="", figures=[rifleman], strength=1, **kit)
    like = (
        battle.uprising.recruit if battle.uprising and battle.uprising.side == unit.side else like
    )
    armed = recruiting.raise_band(
        battle, like, armoury.armed_mob(roll + escort), play.dice(), mob.name
    )
    battle.mobs.remove(mob)
    recruiting.enlist(battle, armed)
    custody.stand(battle, armed, mob.at)
    armed.turn.activated = True
    text = f"{strong(armed.label)} takes up arms, {counted(len(armed.figures), 'figure')} strong"
    play.tell("arrival", f"{text} (D6: {roll}, +{escort} with the leader).", unit=armed.id)
