"""An attack on figures: its dice, and who goes down."""

from collections.abc import Sequence
from typing import NamedTuple

from campaign.dice import matching
from campaign.dice.pool import Pool, shown
from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.procedures import abilities, custody, irregulars, survival
from campaign.systems.tomorrows_war.procedures.survival import PLAIN, Harm
from campaign.systems.tomorrows_war.rules import casualties, fire
from campaign.systems.tomorrows_war.rules.checks import TARGET
from campaign.systems.tomorrows_war.rules.odds import average
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.text import counted, strong

#: What a flamethrower's tank does to its own unit if it bursts.
_BURST = Pool.of(6, 8, "for a burst fuel tank")


class Struck(NamedTuple):
    """What came of an attack."""

    faces: tuple[int, ...]
    hit: list[Figure]
    #: The unit has been under flame: the attacker's, or that of its own burst tank.
    burned: bool = False


def strike(
    play: Play,
    target: Unit,
    attack: Pool,
    defence: Pool,
    headline: str,
    *,
    by: Unit | None = None,
    melee: bool = False,
    harm: Harm = PLAIN,
) -> Struck:
    """Roll an attack against a defence, and knock down whoever is hit."""
    battle, dice = play.state, play.dice()
    attack = abilities.boosted(play, by, attack, "fire") if by else attack
    defence = abilities.boosted(play, target, defence, "defense")
    fired, luck = abilities.roll_with_a_second_chance(
        play, by, attack, "firepower-1", lambda faces, _: min(faces) < TARGET
    )
    defended, reprieve = abilities.roll_with_a_second_chance(
        play, target, defence, "defense-1", lambda a, b: fire.hits(fired, b) < fire.hits(fired, a)
    )
    hits = fire.hits(fired, defended)
    if by:
        force = battle.sides[by.side]
        force.hits += hits
        force.expected_hits += average(matching.odds(attack.sides, defence.sides, TARGET))
        note_the_deeds(battle, by, battle.unit(target.id), hits)
    felled = abilities.softened(play, target, hits) if by and not melee else hits
    if melee:
        hit = casualties.pick(target.fighters, felled, dice)
    else:
        unarmed_first = battle.stance(target).shield == "unarmed"
        leader_first = by is None or battle.stance(by).picks == "leader"
        chosen = casualties.picked_out(target, leader_first=leader_first) if harm.picks else []
        chosen = chosen[:felled]
        rest = target.model_copy(update={"figures": [f for f in target.figures if f not in chosen]})
        felled -= len(chosen)
        hit = chosen + casualties.victims(rest, felled, defended, dice, unarmed_first=unarmed_first)
    result = _result(battle.unit(target.id), hits, hit)
    play.tell(
        "melee" if melee else "fire",
        f"Firepower {attack.explained()}: {shown(fired, TARGET)}{luck}\n"
        f"Defense {defence.explained()}: {shown(defended, TARGET)}{reprieve} → {result}",
        brief=f"{headline}: {result}",
        target=target.id,
        firepower=list(attack.sides),
        defense=list(defence.sides),
        hits=hits,
    )
    unit, tanks = battle.unit(target.id), {f.id: f.weapon for f in hit if f.weapon}
    hit = knock_down(play, unit, hit, harm)
    fuel = next((w for f in hit if (w := tanks.get(f.id)) and w.kind == "flame"), None)
    burst = _burst(play, unit, fuel) if fuel and unit.fighters and not unit.vehicle else None
    return Struck(fired, hit + (burst.hit if burst else []), harm.burns or burst is not None)


def knock_down(play: Play, unit: Unit, hit: Sequence[Figure], harm: Harm = PLAIN) -> list[Figure]:
    """Put figures down to await first aid, and return those who did not escape it.

    Robots, and the unarmed of a mixed mob, are simply lost.
    """
    hit = survival.felled(play, unit, hit, harm)
    for figure in hit:
        figure.down += 1
        figure.hurt_by = "flame" if harm.burns else figure.hurt_by
    irregulars.salvage_weapons(play, unit, hit)
    custody.pass_on_weapons(unit)
    custody.kill(play.state, unit, [f for f in hit if f.role == "supporter" or f.robot])
    return hit


def note_the_deeds(battle: Battle, attacker: Unit, target: Unit, hits: int) -> None:
    """Record an attack, for stress and for a campaign's roster."""
    target.endure("fire")
    battle.record(target, "engaged")
    if hits:
        battle.record(attacker, "hurt")


def _burst(play: Play, unit: Unit, flamer: Weapon) -> Struck | None:
    """Roll for the tank of a flamethrower whose bearer has been hit."""
    face = play.dice().roll(6)
    text = f"The fuel tank {strong('bursts') if face == 1 else 'holds'} (D6: {face})."
    play.tell("blaze", text, brief="")
    if face > 1:
        return None
    bearers = [figure for figure in unit.figures if figure.weapon == flamer]
    for figure in sorted(bearers, key=lambda figure: figure.fights)[:1]:
        figure.weapon = None
    defence, headline = fire.basic_defense(unit, _BURST.size), f"Burning fuel covers {unit.label}"
    return strike(play, unit, _BURST, defence, headline, harm=Harm([flamer]))


def _result(target: Unit, hits: int, hit: Sequence[Figure]) -> str:
    if not hit:
        return "no hits."
    if survival.may_escape(target, hit):
        return f"{strong(counted(hits, 'hit'))}, on {wording.named(hit)}."
    again = [figure for figure in hit if figure.down or figure.wound == "serious"]
    fates = (([figure for figure in hit if figure not in again], "down"), (again, "hit again"))
    told = "; ".join(f"{wording.are(who, target)} {fate}" for who, fate in fates if who)
    result = f"{strong(counted(hits, 'hit'))}, {told}."
    left = any(figure not in hit for figure in target.fighters)
    return result if left else f"{result} {target.label} is {strong('wiped out')}."
