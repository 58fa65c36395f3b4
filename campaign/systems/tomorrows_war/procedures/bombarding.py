"""Salvos and air strikes arriving."""

from collections.abc import Mapping

from campaign.dice.pool import Pool, Reason, shown
from campaign.referee.scene import Arrow
from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Setback, Unit
from campaign.systems.tomorrows_war.procedures import blasting, demolition, hindrances
from campaign.systems.tomorrows_war.procedures.blasting import Fall
from campaign.systems.tomorrows_war.procedures.nerve import pin
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.rules import morale, net, requests, structures
from campaign.systems.tomorrows_war.rules.checks import check, quality_check
from campaign.systems.tomorrows_war.rules.requests import Run
from campaign.systems.tomorrows_war.support import Blast, Cloud, Sortie, Strike, Support
from campaign.systems.tomorrows_war.vehicles import Hull, Wreck
from campaign.table import places
from campaign.table.grid import Point
from campaign.text import listed, plain, strong

HEAVY_ARTILLERY = Blast(name="Counter-battery fire", ap=10, at=2, gun="heavy", radius=8)
#: A Tech Level die that rolls this or more shoots down a share of a salvo.
_SHOOTS_DOWN = 3
#: Smoke of this radius blocks sight, and of the next lasts a turn longer.
_CLOUD, _THICK_CLOUD = 6, 8
_FALLS: Mapping[Sortie, Fall] = {
    "strafe": Fall(proofs=(), weakens=requests.FROM_ABOVE, shock=-1),
    "pylon": Fall(arc="deck", proofs=(), shock=-1),
    "cluster": Fall(weakens=requests.FROM_ABOVE),
    "pgm": Fall(),
    "interface": Fall(unnerves=False),
}
_RUNS: Mapping[Run, str] = {
    "good": "makes its run",
    "half": "is put off, and strikes at half strength",
    "evades": "has to dodge, and makes no strike",
    "too hot": "finds it too hot, and no aircraft will come again",
    "shot down": "is shot down, and no aircraft will come again",
}


def deliver(play: Play, side: int, strike: Strike) -> None:
    """Bring a call's fire down, through whatever the enemy has to stop it."""
    battle = play.state
    support = battle.sides[side].backing.support[strike.support]
    if team := battle.able(support.unit or ""):
        reveal(play, team)
        team.turn.activated = team.turn.fired = True
        team.turn.volleys += 1
    if support.flies:
        _fly(play, side, support, strike)
    elif strike.smoke:
        _smoke(play, side, support.blast, strike.points[0])
    else:
        _fall(play, side, support, strike, Fall(shells=support), _thinned(play, 1 - side))
        _answer_the_guns(play, side, support)


def _fly(play: Play, side: int, support: Support, strike: Strike) -> None:
    battle = play.state
    backing, enemy = battle.sides[side].backing, battle.sides[1 - side].backing
    backing.flown = battle.turn
    umbrella = bool(_raise_the_umbrella(play, 1 - side))
    defence = requests.at_least_medium(enemy.air_defence) if umbrella else enemy.air_defence
    roll = check(support.quality, play.dice(), *requests.evasion(support, enemy, umbrella=umbrella))
    run = requests.run(defence, roll.total)
    against = "no" if defence == "none" else defence
    play.tell(
        "air",
        f"Against {against} air defence, {support.name} {strong(_RUNS[run])}: {plain(str(roll))}.",
        run=run,
    )
    for aircraft in backing.support if run in ("too hot", "shot down") else ():
        aircraft.lost |= aircraft.flies
    if run == "shot down":
        airframe = Hull(name=support.name, size="light", mobility="vtol", armour=((1, 6),) * 4)
        battle.wrecks.append(
            Wreck(
                id="", name=support.name, side=side, hull=airframe, position=None, turn=battle.turn
            )
        )
    if run in ("good", "half"):
        blast = support.blast
        halved = blast.model_copy(update={"ap": blast.ap // 2, "at": blast.at // 2})
        aircraft = support.model_copy(update={"blast": halved if run == "half" else blast})
        _fall(play, side, aircraft, strike, _FALLS[support.mission], Reason(0, ""))
        for unit in battle.units if support.mission in ("strafe", "pylon", "interface") else ():
            if unit.side == side and not strike.astray:
                marks.give(unit, "heartened")


def _fall(
    play: Play, side: int, support: Support, strike: Strike, fall: Fall, thinned: Reason
) -> None:
    battle, blast = play.state, support.blast
    for point in strike.points:
        line = (
            requests.strafed(battle, point, strike.bearing) if support.mission == "strafe" else ()
        )
        arrows = [Arrow(kind="fire", side=side, points=line)] if line else []
        play.tell(
            "blast",
            f"{strong(blast.name)} strikes {places.describe(battle.table, point)}.",
            arrows=arrows,
        )
        if not line:
            blasting.scar(play, blast, point, side)
        victims = [
            u
            for u in requests.caught(battle, side, support, strike, point)
            if u.side != side or not _spared(play, u, strike)
        ]
        buildings = requests.buildings_under(battle, support, point)
        attack = Pool.of(blast.die, blast.ap, f"for {blast.name}") + [thinned]
        fallen = [feature for feature in buildings if demolition.batter(play, feature, attack)]
        for unit in victims:
            roof = structures.holding(battle, unit)
            blow = [structures.blow(fell=roof in fallen)] if roof in buildings else []
            blasting.hit(play, blast, unit, battle.front(unit.side), fall, thinned, *blow)
            _leave_its_mark(play, side, support, unit)
        for feature in fallen:
            demolition.collapse(battle, feature)


def _leave_its_mark(play: Play, side: int, support: Support, unit: Unit) -> None:
    if unit.side == side:
        marks.give(unit, "hit-by-friends")
    if support.mission == "interface" and unit.fighters and not morale.unshakeable(unit):
        result = pin(play, unit)
        unit.turn.setback = unit.turn.setback or Setback(
            pull_back=unit.regrouping > 0, threat=play.state.front(unit.side)
        )
        marks.give(unit, "dismayed")
        play.tell("morale", f"{unit.label} {strong(result)}.", unit=unit.id, result=result)


def _spared(play: Play, friend: Unit, strike: Strike) -> bool:
    """Take the Danger Close check for a unit of the caller's own side."""
    battle = play.state
    die = requests.danger_die(net.link(battle, friend))
    if strike.astray or die is None:
        return not strike.astray
    to = views.audience(battle, friend)
    ours, theirs = (
        quality_check(battle.find(strike.caller) or friend, play.dice(to)),
        check(die, play.dice(to)),
    )
    spared = ours.beats(theirs)
    text = f"Danger Close: {friend.label} {'is spared' if spared else strong('is under it')}, {ours} to {theirs}."
    play.tell("danger-close", text, to=to, unit=friend.id, passed=spared)
    return spared


def _raise_the_umbrella(play: Play, side: int) -> list[Unit]:
    units = [
        unit for unit in requests.umbrella(play.state, side) if hindrances.link_holds(play, unit)
    ]
    for unit in units:
        marks.give(unit, "umbrella")
        unit.turn.activated = unit.turn.reacted = True
    if units:
        play.tell(
            "umbrella", f"Synchronized fire goes up from {listed(unit.label for unit in units)}."
        )
    return units


def _thinned(play: Play, side: int) -> Reason:
    """Return the dice that synchronized fire takes from a salvo."""
    units = _raise_the_umbrella(play, side)
    faces = [play.dice().roll(net.grid_die(net.link(play.state, unit))) for unit in units]
    stopped = sum(face >= _SHOOTS_DOWN for face in faces)
    if units:
        play.tell(
            "umbrella",
            f"It rolls {shown(sorted(faces, reverse=True), _SHOOTS_DOWN)}, and stops {stopped} of the dice.",
            brief="",
        )
    return Reason(-stopped, "shot down")


def _smoke(play: Play, side: int, blast: Blast, point: Point) -> None:
    """Lay a cloud, or from light mortars just enough to screen one friend."""
    battle = play.state
    if blast.radius >= _CLOUD:
        until = battle.turn + 1 + (blast.radius >= _THICK_CLOUD)
        battle.befog(
            [*battle.clouds, Cloud(at=point, radius=min(blast.radius, _THICK_CLOUD), until=until)]
        )
        where = places.describe(battle.table, point)
        play.tell("smoke", f"{strong('Smoke')} covers {where} until the end of turn {until}.")
    for friend in [u for u in blasting.under(battle, point, blast.radius) if u.side == side][
        : blast.radius < _CLOUD
    ]:
        marks.give(friend, "in-smoke")
        play.tell("smoke", f"Smoke screens {friend.label}.", to=views.audience(battle, friend))


def _answer_the_guns(play: Play, side: int, support: Support) -> None:
    """Have counter-battery fire look for whatever has just fired."""
    battle = play.state
    tech, team = battle.sides[1 - side].backing.counter_battery, battle.able(support.unit or "")
    if tech and team:
        play.tell("blast", f"{strong(HEAVY_ARTILLERY.name)} falls on {team.label}.")
        blasting.scar(play, HEAVY_ARTILLERY, team.at, 1 - side)
        for unit in blasting.under(battle, team.at, HEAVY_ARTILLERY.radius):
            blasting.hit(play, HEAVY_ARTILLERY, unit, battle.front(unit.side))
    elif tech and not support.unit:
        roll = check(
            8,
            play.dice(),
            Reason(tech - support.tech, "Tech Level"),
            Reason(-("flat" in support.terms), "low trajectory"),
        )
        support.lost |= roll.passed
        play.tell(
            "counter-battery",
            f"Counter-battery fire {strong('silences') if roll.passed else 'misses'} {support.name}: {roll}.",
            passed=roll.passed,
        )
