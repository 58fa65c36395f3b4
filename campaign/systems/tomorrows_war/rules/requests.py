"""Asking for artillery and aircraft, and what comes between the asking and the blast."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Literal, get_args

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import armour, gunnery, net, standing
from campaign.systems.tomorrows_war.rules.checks import TARGET, quality
from campaign.systems.tomorrows_war.rules.shot import reach
from campaign.systems.tomorrows_war.support import AirDefence, Backing, Support
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table.paths import SLACK

_UNDER_C_RAM = 4.0
_LEVELS: Sequence[AirDefence] = get_args(AirDefence)

Run = Literal["good", "half", "evades", "too hot", "shot down"]
Landing = Literal["safe", "deviates", "hit", "crash-lands", "destroyed"]


#: What each of those is, in words.
RUNS: Mapping[Run, str] = {
    "good": "makes its run",
    "half": "is put off, and strikes at half strength",
    "evades": "has to dodge, and makes no strike",
    "too hot": "finds it too hot, and no aircraft will come again",
    "shot down": "is shot down, and no aircraft will come again",
}
_SHARED_SKY = "cannot share the sky: guns and aircraft do not work in the same turn"


def cannot_call(battle: Battle, unit: Unit, support: Support) -> str:
    """Return why a unit cannot ask for something, whatever the target. Empty if it can."""
    backing = battle.sides[unit.side].backing
    reasons = (
        (support.lost, "cannot be called again in this battle"),
        (backing.outage and not backing.savant, "cannot be reached with the Grid down"),
        (marks.total(unit, "dumb"), "cannot be called by a dumb bot"),
        *(_from_a_pilot if support.flies else _from_the_guns)(battle, unit, support),
    )
    return next((f"{support.name} {why}" for applies, why in reasons if applies), "")


def _from_a_pilot(battle: Battle, unit: Unit, support: Support) -> Sequence[tuple[object, str]]:
    force, linked = battle.sides[unit.side], bool(net.link(battle, unit))
    asked = [other for other in force.backing.support if other.asked == battle.turn]
    return (
        (not (linked or marks.has(unit, "air-controller")), "will answer only an Air Controller"),
        ("gale" in force.marks, "cannot fly in the gale"),
        (
            force.backing.grounded >= battle.turn,
            f"will be away until turn {force.backing.grounded + 1}",
        ),
        (any(other.flies for other in asked), "must wait: aircraft are called only once a turn"),
        (asked and comes_at_once(support, linked=linked), _SHARED_SKY),
    )


def _from_the_guns(battle: Battle, unit: Unit, support: Support) -> Sequence[tuple[object, str]]:
    spotter = marks.has(unit, "forward-observer") or (unit.leader and not unit.irregular)
    return (
        (support.unit == unit.id, "cannot call on itself"),
        (
            not (spotter or net.link(battle, unit)),
            "will answer only a Regular leader or a Forward Observer",
        ),
        (support.asked == battle.turn, "cannot be asked twice in a turn"),
        (support.unit and not _tube(battle, support), "cannot fire just now"),
        (battle.sides[unit.side].backing.flown == battle.turn, _SHARED_SKY),
    )


def _tube(battle: Battle, support: Support) -> Weapon | None:
    """Return the mortar of a team on the table, if the team is free to fire it."""
    team = battle.able(support.unit or "")
    if not (team and team.position) or team.turn.fired or team.heads_down:
        return None
    if standing.cannot_activate(battle, team) and not team.turn.overwatch:
        return None
    return next((f.weapon for f in team.fighters if f.weapon and f.weapon.kind == "mortar"), None)


def comes_at_once(support: Support, *, linked: bool) -> bool:
    """Return whether something answers in the turn that it is called, and not in the next."""
    own_grid = linked and "other-grid" not in support.terms
    return not support.flies or "priority" in support.terms or own_grid


def called_away(support: Support, face: int, *, linked: bool) -> bool:
    """Return whether the die of a request has lost a side its aircraft."""
    return support.flies and face <= (1 if linked else 2)


def can_direct(battle: Battle, unit: Unit, support: Support, enemy: Unit) -> bool:
    """Return whether a unit can bring something down on an enemy."""
    team, tube = battle.able(support.unit or ""), _tube(battle, support)
    too_near = team and tube and team.range_to(enemy) < reach(tube, team, enemy)[0]
    if too_near or marks.has(enemy, "flying"):
        return False
    return net.has_eyes_on(battle, unit, enemy) or net.relays(battle, unit, enemy)


def marked_out(battle: Battle, caller: Unit, others: Sequence[Unit]) -> bool:
    """Return whether an interface fighter can strike some more enemies on the caller's run.

    Each needs a designator on it, or an Air Controller of its own.
    """
    friends = [friend for friend in battle.fighting(caller.side) if net.link(battle, friend)]
    controllers = []
    for enemy in others:
        eyes = [friend for friend in friends if net.has_eyes_on(battle, friend, enemy)]
        if not any(marks.has(friend, "designator") for friend in eyes):
            able = (f for f in eyes if marks.has(f, "air-controller") and f.id != caller.id)
            controllers.append([friend.id for friend in able])
    return any(len(set(each)) == len(each) for each in product(*controllers))


def modifiers(unit: Unit, support: Support, *, linked: bool) -> list[Reason]:
    """Return what tells on the check to ask for something."""
    terms = support.terms
    borrowed = Reason(-("borrowed" in terms), "not its own")
    if linked:
        expert = (
            marks.at(unit, "calling-guns")
            if not support.flies
            else [Reason(marks.has(unit, "air-controller"), "Air Controller")]
        )
        routed = Reason(-("other-grid" in terms), "another Grid")
        return [Reason(1 if support.flies else 2, "Grid"), *expert, routed, borrowed]
    radio = Reason(-("bad-radio" in terms), "bad radio")
    if support.flies:
        return [
            *marks.at(unit, "calling-aircraft"),
            Reason("priority" in terms, "priority"),
            Reason(-("unfamiliar" in terms), "unfamiliar aircraft"),
            Reason(unit.tech.sensors - 2, "sensors"),
            radio,
        ]
    observer, special = marks.at(unit, "calling-guns"), marks.has(unit, "special-forces")
    junior = not (observer or special) and (unit.leader is None or unit.leader.command < 3)
    return [
        *observer,
        Reason(special, "Special Forces"),
        Reason(-junior, "junior leader"),
        borrowed,
        radio,
    ]


def chance(unit: Unit, support: Support, *, linked: bool) -> float:
    """Return the chance that a request is granted."""
    bonus, die = sum(r.dice for r in modifiers(unit, support, linked=linked)), quality(unit)
    heard = (face for face in range(1, die + 1) if not called_away(support, face, linked=linked))
    return sum(face + bonus >= TARGET for face in heard) / die


def evasion(support: Support, enemy: Backing, *, umbrella: bool) -> list[Reason]:
    """Return what tells on a pilot's roll against the air defences."""
    defended = enemy.air_defence != "none" or umbrella
    return [
        Reason("agile" in support.terms, "agile"),
        Reason(-("slow" in support.terms), "slow"),
        Reason(support.mission == "interface", "interface fighter"),
        Reason((support.tech - enemy.air_defence_tech) * defended, "Tech Level"),
        Reason(-umbrella, "synchronized fire"),
        *(Reason(-1, f"enemy holds the {sphere}") for sphere in enemy.superiority),
    ]


def at_least_medium(defence: AirDefence) -> AirDefence:
    """Return what synchronized fire makes of a side's air defences."""
    return max(defence, "medium", key=_LEVELS.index)


def run(defence: AirDefence, roll: int) -> Run:
    """Return how an aircraft fares. Each level of defence needs a roll one higher."""
    if defence == "none":
        return "good" if roll >= 4 else "half" if roll >= 2 else "evades"
    results: Sequence[Run] = ("shot down", "too hot", "evades", "half", "good")
    return results[max(0, min(4, roll - _LEVELS.index(defence)))]


def run_chances(support: Support, enemy: Backing) -> Mapping[Run, float]:
    """Return the chance of each way that an aircraft may fare, barring synchronized fire."""
    skill = sum(reason.dice for reason in evasion(support, enemy, umbrella=False))
    runs = [run(enemy.air_defence, face + 1 + skill) for face in range(support.quality)]
    return {outcome: runs.count(outcome) / len(runs) for outcome in RUNS}


def landing(defence: AirDefence, roll: int) -> Landing:
    """Return how a dropship comes down."""
    if defence == "none" or roll > _LEVELS.index(defence) + 1:
        return "safe"
    results: Sequence[Landing] = ("deviates", "hit", "crash-lands", "destroyed")
    return results[max(1, min(4, roll)) - 1]


def counter_battery(tech: int, battery: Support) -> list[Reason]:
    """Return what tells on the check to silence a battery."""
    flat = "flat" in battery.terms
    return [Reason(tech - battery.tech, "Tech Level"), Reason(-flat, "low trajectory")]


def c_ram(battle: Battle, unit: Unit, support: Support | None) -> Reason:
    """Return the Defense dice that a unit has from whatever shoots down shells for it.

    A hidden vehicle holds its fire, which would give it away.
    """
    backing = battle.sides[unit.side].backing
    levels = [0 if backing.outage else backing.c_ram]
    for friend in (friend for friend in battle.fighting(unit.side) if not friend.hidden):
        if marks.has(friend, "local-c-ram") or friend.range_to(unit) <= _UNDER_C_RAM + SLACK:
            levels.append(marks.total(friend, "c-ram"))
    return Reason(max(0, max(levels) - bool(support and "flat" in support.terms)), "C-RAM")


def umbrella(battle: Battle, side: int, *, against_a_vtol: bool = False) -> list[Unit]:
    """Return the vehicles that would synchronize their fire against shells or an aircraft."""
    orders = ("vtols",) if against_a_vtol else ("idle", "vtols")

    def fit(unit: Unit) -> bool:
        weapons = (armour.hull_of(unit).weapons[index] for index in gunnery.mounts(unit))
        return any(
            w.ap >= 3 and (w.kind in ("laser", "energy") or (w.at and w.suppresses))
            for w in weapons
        )

    def free(unit: Unit) -> bool:
        busy = unit.turn.activated or unit.turn.reacted or marks.has(unit, "swarmed")
        held = unit.hidden or marks.total(unit, "silent") or standing.may_only_return_fire(unit)
        idle = not (busy or held)
        return marks.has(unit, "umbrella") or (idle and battle.stance(unit).umbrella in orders)

    linked = (
        u for u in battle.fighting(side) if u.vehicle and not u.irregular and net.link(battle, u)
    )
    return [unit for unit in linked if fit(unit) and free(unit)]
