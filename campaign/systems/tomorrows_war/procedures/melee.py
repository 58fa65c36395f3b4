"""Hand-to-hand fighting, which goes on until one side is wiped out or gives up."""

from collections.abc import Sequence

from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.procedures import (
    crewing,
    custody,
    hindrances,
    nerve,
    rescue,
    wrecking,
)
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.procedures.wounding import strike
from campaign.systems.tomorrows_war.rules import morale
from campaign.systems.tomorrows_war.rules.assault import melee_pools
from campaign.systems.tomorrows_war.rules.checks import LOWEST_DIE
from campaign.text import strong


def fight(play: Play, charger: Unit, defender: Unit) -> None:
    """Fight hand to hand. A soft skin empties, and the charger takes on each of its units."""
    aboard = play.state.passengers(defender)
    if defender.vehicle:
        wrecking.wreck(play, defender, "abandoned", charger.at)
        defender.turn.setback = None
    for unit in aboard:
        unit.turn.activated = unit.turn.reacted = unit.turn.outdrawn = True
    for unit in (*sorted(aboard, key=lambda unit: -len(unit.fighters)), defender):
        if charger.fighters:
            _trade_blows(play, charger, unit)


def _trade_blows(play: Play, charger: Unit, defender: Unit) -> None:
    """Strike in turn, the charger first. The winner takes charge of whoever is left."""
    if marks.has(defender, "mounted"):
        crewing.dismount(defender)
    if not defender.fighters:
        return
    began = {unit.id: unit.fighters for unit in (charger, defender)}
    wavering = dict.fromkeys(began, 0)
    striker, struck = charger, defender
    while True:
        headline = f"{striker.label} strikes"
        play.tell("blow", f"{headline}.", brief="", unit=striker.id)
        hit = strike(
            play, struck, *melee_pools(striker, struck), headline, by=striker, melee=True
        ).hit
        if not struck.fighters:
            rescue.run_for_cover(play, struck)
            _overrun(
                play, struck, [f for f in began[struck.id] if f in struck.figures and not f.robot]
            )
            break
        if hit and not _holds_on(play, struck, striker, wavering):
            break
        striker, struck = struck, striker
    take_over(play, striker, struck)


def stands_to(play: Play, unit: Unit, attacker: Unit) -> bool:
    """Test a unit that is rushed with no chance to flee. Return whether it gets to fire."""
    reveal(play, unit)
    nerve.check_morale(play, unit, morale.dread(attacker, unit), attacker.at, attacker)
    unit.turn.activated = unit.turn.reacted = unit.turn.outdrawn = True
    unit.turn.overwatch = False
    caught = not unit.fighters or (marks.has(unit, "mounted") and marks.has(unit, "riding"))
    steady = not caught and hindrances.passes(play, unit, "keeps its head", "is rattled", "brace")
    return steady and not (unit.unsupervised and unit.turn.fired)


def feasts(play: Play, unit: Unit, prey: Unit, figures: Sequence[Figure]) -> bool:
    """Have a Hungry unit pass a check, or eat some helpless enemies. Return whether it does."""
    if not (figures and marks.has(unit, "hungry")):
        return False
    marks.give(unit, "tempted")
    eats = f"{strong('eats')} {wording.named(figures)}"
    if hindrances.passes(play, unit, "masters its hunger", eats):
        return False
    custody.kill(play.state, prey, figures)
    return True


def take_over(play: Play, winner: Unit, loser: Unit) -> None:
    """Have a unit take a beaten enemy's people prisoner, and free its own."""
    custody.send_off(play.state, loser, [f for f in loser.figures if f.fled], "fled")
    freed = loser.prisoners
    found = [figure for figure in loser.figures if "unaligned" in figure.traits]
    taken = [f for f in loser.figures if f.side == loser.side and f not in found]
    if loser.hull:
        wrecking.wreck(play, loser, "abandoned", winner.at)
    custody.kill(play.state, loser, [figure for figure in taken if figure.robot])
    taken = [figure for figure in taken if not figure.robot]
    marks.remove(winner, "frenzied")
    taken = [] if feasts(play, winner, loser, taken) else taken
    custody.bury(play.state, loser)
    if loser.figures:
        custody.transfer(play.state, loser, list(loser.figures), winner)
    if taken:
        text = f"{wording.are(taken)} {strong('taken prisoner')} by {winner.label}."
        play.tell("prisoners", text, unit=winner.id, count=len(taken))
    if found:
        play.tell("collect", f"{wording.are(found)} now with {winner.label}.", unit=winner.id)
    if freed:
        play.tell("rescue", f"{wording.are(freed)} {strong('rescued')}.", unit=winner.id)


def _holds_on(play: Play, unit: Unit, enemy: Unit, wavering: dict[str, int]) -> bool:
    """Check morale. Each failure drops it a die type, and below D6 it is over.

    Regulars get that back after the fight. Irregulars are Shaken, and do not.
    """
    if morale.unshakeable(unit) or unit.robotic:
        return True
    pool, faces, told = nerve.roll_morale(play, unit, -wavering[unit.id])
    stands = morale.stands(faces)
    diehard = any(f.origin in play.state.house_rules.never_surrender for f in unit.fighters)
    surrenders = not (stands or diehard) and pool.die == LOWEST_DIE
    if unit.irregular and not stands:
        marks.add(unit, "shaken")
        unit.shaken = True
    else:
        wavering[unit.id] += not stands
    falters = strong("is Shaken") if unit.irregular else "wavers"
    result = "fights on" if stands else strong("surrenders") if surrenders else falters
    verdict = f"{unit.label} {result}."
    text = f"Morale {told} → {verdict}"
    play.tell("morale", text, brief=verdict if surrenders else "", dice=list(pool.sides))
    if not surrenders:
        nerve.shrink(play, unit, faces, enemy, cornered=True)
    return not surrenders


def _overrun(play: Play, unit: Unit, fallen: Sequence[Figure]) -> None:
    """Roll for each figure that fell in the fight: on a 1 he is taken alive."""
    if not fallen:
        return
    rolls = [play.dice().roll(6) for _ in fallen]
    lost = [figure for figure, roll in zip(fallen, rolls, strict=True) if roll > 1]
    for figure in fallen:
        figure.down = 0
    for figure in lost:
        figure.wound = "serious"
    custody.send_off(play.state, unit, lost, "straggler")
    result = f"{wording.are(lost)} out of the battle." if lost else "all are taken alive."
    text = f"The fate of {unit.label}, D6 each: {' '.join(map(str, rolls))} → {result}"
    play.tell("overrun", text, brief="", unit=unit.id)
