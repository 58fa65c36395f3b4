"""The Firepower and Defense of infantry. Each modifier is a small function, in a list."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaign.dice import matching
from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.ground import COVER_GRADES
from campaign.systems.tomorrows_war.marks.mark import Point
from campaign.systems.tomorrows_war.rules import cover
from campaign.systems.tomorrows_war.rules.checks import (
    LOWEST_DIE,
    TARGET,
    quality,
    shifted,
)
from campaign.systems.tomorrows_war.rules.shot import Modifier, Shot, reasons
from campaign.systems.tomorrows_war.stance import Trade

CAP = 10
ARMOUR_DICE = {"none": 0, "light": 1, "hard": 2}
#: The dice that a support weapon loses in a turn in which it moves.
_UNWIELDY = {"light": 0, "medium": 1, "heavy": 2}


def support_weapons(shot: Shot) -> Iterator[Reason]:
    """Each adds its own dice, less what moving costs it."""
    for weapon in shot.weapons:
        lost = min(weapon.ap, _UNWIELDY[weapon.weight]) if shot.firer.turn.moved else 0
        yield Reason(weapon.ap - lost, f"{weapon.name} on the move" if lost else weapon.name)


def advanced_weapons(shot: Shot) -> Iterator[Reason]:
    """What a weapon's technology adds."""
    yield from (Reason(edge.firepower, f"advanced {name}") for name, edge in shot.edges)


def close_quarters(shot: Shot) -> Iterator[Reason]:
    """A die for each SMG that is near enough."""
    if marks.has(shot.firer, "smgs") and shot.in_optimum_range:
        yield Reason(shot.riflemen, "SMGs")


def weapon_team(shot: Shot) -> Iterator[Reason]:
    """A trained crew at half strength or more, and not just one man."""
    team, crew = shot.firer, len(shot.firer.fighters)
    manned = crew > 1 and crew * 2 >= team.strength
    armed = shot.weapons or marks.has(team, "snipers")
    if "weapon-team" in team.traits and team.quality > LOWEST_DIE and manned and armed:
        yield Reason(2, "Weapon Team")


def abundant_supplies(shot: Shot) -> Iterator[Reason]:
    """Ammunition to spare."""
    supplies = marks.supplies(shot.firer)
    yield from supplies if sum(reason.dice for reason in supplies) > 0 else ()


def poor_supplies(shot: Shot) -> Iterator[Reason]:
    """Ammunition that must last."""
    supplies = marks.supplies(shot.firer)
    yield from supplies if sum(reason.dice for reason in supplies) <= 0 else ()


def heartened(shot: Shot) -> Iterator[Reason]:
    """The firer's marks that add dice, and the friends who join in."""
    yield from (reason for reason in marks.at(shot.firer, "firepower") if reason.dice > 0)
    yield from (r for r in [_traded(shot.firer, shot.target, "get-some")] if r.dice > 0)
    yield from (Reason(dice, f"{unit.label}, Advanced Overwatch") for unit, dice in shot.helpers)


def hampered(shot: Shot) -> Iterator[Reason]:
    """The firer's marks that cost dice."""
    yield from (reason for reason in marks.at(shot.firer, "firepower") if reason.dice < 0)
    yield from (r for r in [_traded(shot.firer, shot.target, "get-some")] if r.dice < 0)


def well_placed(shot: Shot) -> Iterator[Reason]:
    """The target's marks."""
    yield from marks.at(shot.target, "defense")
    yield _traded(shot.target, shot.firer, "cover-fire")


def better_weapons(shot: Shot) -> Iterator[Reason]:
    """A die for each Tech Level that the weapons have over the armour."""
    yield Reason(max(0, _tech_lead(shot)), "Tech Level")


def easy_target(shot: Shot) -> Iterator[Reason]:
    """In the open, running, or sitting high."""
    target = shot.target
    yield Reason(shot.shelter.exposed, "target Exposed")
    yield Reason(target.turn.rapid and not target.robotic, "target running")
    yield Reason(
        marks.has(target, "riding") and not marks.has(shot.firer, "riding"), "target mounted"
    )


def hard_target(shot: Shot) -> Iterator[Reason]:
    """The target is off the ground."""
    if shot.target.marks and not (
        marks.has(shot.firer, "air-defence-radar") and marks.has(shot.target, "flying")
    ):
        yield from (Reason(r.dice, f"target {r.why}") for r in marks.at(shot.target, "incoming"))


def near_target(shot: Shot) -> Iterator[Reason]:
    """Within Optimum Range."""
    points: tuple[Point, ...] = ("optimum", "optimum-doubled")
    thanks = () if shot.within(quality(shot.firer)) else marks.at(shot.firer, *points)
    yield Reason(shot.in_optimum_range, " by ".join(["Optimum Range", *(r.why for r in thanks)]))


def distractions(shot: Shot) -> Iterator[Reason]:
    """Everything else that the firer is doing this turn."""
    turn = shot.firer.turn
    yield Reason(
        -(turn.rapid and not shot.firer.robotic), "at speed" if shot.firer.hull else "running"
    )
    yield Reason(-turn.volleys, "earlier fire")
    yield Reason(-turn.dashes, "moved under fire")
    yield Reason(-bool(shot.firer.dependents), "Dependents")
    yield from marks.at(shot.firer, "dependents") if shot.firer.dependents else ()
    yield Reason(-(shot.defensive and not marks.has(shot.target, "fearsome")), "being charged")
    yield Reason(-2 * (shot.suppress and not shot.suppresses_freely), "suppressing")


def protection(shot: Shot) -> Iterator[Reason]:
    """Body armour, and a die for each Tech Level that it has over the weapons."""
    yield from body_armour(shot.target)
    yield Reason(max(0, -_tech_lead(shot)), "Tech Level")


def body_armour(unit: Unit) -> list[Reason]:
    """Return what a unit wears or has grown. Powered armour takes the place of any other suit."""
    worn = 0 if marks.total(unit, "powered") else ARMOUR_DICE[unit.armour]
    return [Reason(worn, "armour"), *marks.at(unit, "armour")]


def position(shot: Shot) -> Iterator[Reason]:
    """The ground, and how well the target is using it. On a vehicle's back, it has neither."""
    if shot.target.clings_to:
        return
    grade, far_off = shot.shelter.grade, shot.shelter.exposed
    yield Reason(grade, COVER_GRADES[grade] + " in between" * far_off)
    how = "In Cover by Alley Dogs" if "ducked" in shot.target.marks else "In Cover"
    yield Reason(cover.in_cover(shot.target, exposed=shot.shelter.exposed), how)
    yield Reason(-shot.target.turn.charging, "charging")


def pierced(shot: Shot) -> Iterator[Reason]:
    """The dice of cover and armour that a weapon goes straight through."""
    edges = [(name, edge.ignores) for name, edge in shot.edges if edge.ignores]
    left = sum(max(0, r.dice) for r in reasons(shot, (protection, position))) if edges else 0
    for name, ignores in edges:
        yield Reason(-min(left, ignores), f"pierced by {name}")
        left -= min(left, ignores)


#: Bonuses come before the cap, and penalties after it.
BONUSES: Sequence[Modifier] = (
    support_weapons,
    advanced_weapons,
    near_target,
    close_quarters,
    easy_target,
    better_weapons,
)
UNIT_BONUSES: Sequence[Modifier] = (weapon_team, abundant_supplies, heartened)
UNIT_PENALTIES: Sequence[Modifier] = (distractions, poor_supplies, hampered, hard_target)
DEFENSES: Sequence[Modifier] = (protection, position, pierced, well_placed)


def firepower(shot: Shot, *others: Reason) -> Pool:
    """Return the dice that some figures pool, given any other reasons that there are."""
    others = (*others, *shot.luck)
    pool = attack_dice(shot) + reasons(shot, BONUSES)
    if shot.dice_used:
        return pool.capped(max(0, CAP - shot.dice_used)) + hard_target(shot)
    pool = (pool + reasons(shot, UNIT_BONUSES) + (r for r in others if r.dice > 0)).capped(CAP)
    pool = pool + reasons(shot, UNIT_PENALTIES) + (r for r in others if r.dice < 0)
    if shot.defensive and marks.has(shot.target, "fearsome"):
        return pool.plus(pool.size // 2 - pool.size, "charged by a Fearsome team")
    return pool


def defense(shot: Shot, against: int, modifiers: Sequence[Modifier] = DEFENSES) -> Pool:
    """Return the dice that the target rolls against so many Firepower dice."""
    pool = basic_defense(shot.target, against)
    if shot.burns:
        return (
            replace(pool, notes=(*pool.notes, "nothing else stops flame")).at_least(1).capped(CAP)
        )
    pool = pool + reasons(shot, modifiers) + shot.surprise
    return pool.at_least(1).capped(CAP).plus(shot.shot_down, "C-RAM")


def basic_defense(unit: Unit, against: int) -> Pool:
    """Return a die for each figure that can fight, but no more than the attack has."""
    pool = figure_dice(unit, [*unit.fighters, *unit.supporters], "defense-die")
    pool = _weakened(pool, unit, "weak-defense")
    return pool.plus(min(0, against - pool.size), "as the attack is smaller")


def attack_dice(shot: Shot) -> Pool:
    """Return a die for each figure that takes part in an attack."""
    pool = figure_dice(shot.firer, shot.figures, "firepower-die")
    pool = _short_arms(pool, shot) if shot.range and shot.firer.marks else pool
    return pool if shot.dice_used else _weakened(pool, shot.firer, "weak-firepower")


def figure_dice(unit: Unit, figures: Sequence[Figure], *points: Point) -> Pool:
    """Return a Troop Quality die for each of some figures, shifted by the marks at some points."""
    shift = marks.total(unit, "quality", *points) - unit.heads_down
    die = shifted(unit.quality, shift)
    own = (shifted(figure.quality, shift) for figure in figures if unit.mixed_dice)
    base = Reason(len(figures), "figure" if len(figures) == 1 else "figures")
    odd = tuple(sides for sides in own if sides != die)
    return Pool(die, (base,), odd, marks.notes(unit, "quality", *points))


def too_shaken_to_fire(unit: Unit) -> bool:
    """Return whether being Pinned has taken a unit below D6."""
    return unit.heads_down and quality(unit, +1) == LOWEST_DIE


def most_targets(unit: Unit) -> int:
    """Return how many ways a unit can split its fire: one for D6, up to four for D12."""
    return quality(unit) // 2 - 2 + marks.total(unit, "targets")


def hits(fire: Sequence[int], defended: Sequence[int]) -> int:
    """Count the Firepower successes that the best use of the Defense dice cannot match."""
    return matching.unmatched(fire, defended, TARGET)


def _short_arms(pool: Pool, shot: Shot) -> Pool:
    """Return a pool with smaller dice for pistols, and for SMGs at long range."""
    if marks.has(shot.firer, "pistols"):
        die, note = shifted(pool.die, -1), "Pistols: die down"
    elif marks.has(shot.firer, "smgs") and not shot.in_optimum_range:
        die, note = LOWEST_DIE, "SMGs: D6 at this range"
    else:
        return pool
    if not shot.weapons:
        return replace(pool, die=die, notes=(*pool.notes, note))
    notes = (*pool.notes, note) if shot.riflemen else pool.notes
    return replace(pool, odd_dice=(die,) * shot.riflemen + pool.odd_dice, notes=notes)


def _traded(unit: Unit, enemy: Unit, gains: Trade) -> Reason:
    """Return the die that a pool gains by one swap, or loses by the other, against a beaten foe."""
    trade = unit.turn.trade
    if enemy.id not in unit.turn.bested or trade is None or not marks.has(unit, trade):
        return Reason(0, "")
    return Reason(1 if trade == gains else -1, marks.MARKS[trade].name)


def _weakened(pool: Pool, unit: Unit, point: Point) -> Pool:
    """Return a pool with a die made smaller for each of a unit's marks at a point."""
    for weakness in marks.at(unit, point) if unit.marks else ():
        smaller = (shifted(pool.die, -1),) * weakness.dice
        pool = replace(pool, odd_dice=smaller + pool.odd_dice, notes=(*pool.notes, weakness.why))
    return pool


def _tech_lead(shot: Shot) -> int:
    target = shot.target
    bare = target.armour == "none" and not (shot.at_hull or marks.total(target, "powered"))
    return shot.tech - (1 if bare else target.tech.armour)
