"""Salvos and air strikes arriving."""

from campaign.dice.pool import Pool, Reason
from campaign.referee.scene import Arrow
from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import blasting, demolition, flak, umbrella
from campaign.systems.tomorrows_war.procedures.nerve import near_miss, pin
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.rules import blasts, morale, net, requests, strikes, structures
from campaign.systems.tomorrows_war.rules.checks import check, quality_check
from campaign.systems.tomorrows_war.rules.requests import RUNS, Run
from campaign.systems.tomorrows_war.support import Blast, Cloud, Strike, Support
from campaign.systems.tomorrows_war.this_turn import Setback
from campaign.systems.tomorrows_war.vehicles import Hull, Wreck
from campaign.table import places
from campaign.table.grid import Point
from campaign.text import plain, strong

_COUNTER_BATTERY = Support(
    mission="artillery",
    blast=Blast(name="Counter-battery fire", ap=10, at=2, gun="heavy", radius=8),
)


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
    elif strike.astray:
        _fall(play, side, support, strike)
    else:
        _fall(play, side, support, strike, umbrella.thin(play, 1 - side))
        if team:
            answer_a_mortar(play, team)
        else:
            _answer_a_battery(play, side, support)
    if support.recalled == "soon" and not support.lost:
        support.lost = True
        play.tell("card-effect", f"That was the last mission of {support.name}.")


def answer_a_mortar(play: Play, team: Unit) -> None:
    """Bring any counter-battery fire down on a mortar on the table, which has just fired."""
    enemy = 1 - team.side
    if play.state.sides[enemy].backing.counter_battery and team.position:
        _fall(play, enemy, _COUNTER_BATTERY, Strike(support=0, caller="", points=(team.at,)))


def _answer_a_battery(play: Play, side: int, support: Support) -> None:
    if tech := play.state.sides[1 - side].backing.counter_battery:
        roll = check(8, play.dice(), *requests.counter_battery(tech, support))
        support.lost |= roll.passed
        result = strong("silences") if roll.passed else "misses"
        text = f"Counter-battery fire {result} {support.name}: {roll}."
        play.tell("counter-battery", text, passed=roll.passed)


def _fly(play: Play, side: int, support: Support, strike: Strike) -> None:
    battle, backing = play.state, play.state.sides[side].backing
    backing.flown = battle.turn
    if support.driven_off and not flak.comes_back(play, side, support):
        return
    outcome = "good" if strike.astray else _run_in(play, side, support)
    support.lost |= support.mission == "interface" and outcome != "evades"
    if outcome in ("too hot", "shot down"):
        backing.lose_aircraft()
    if outcome in ("good", "half") and support.airframe and not strike.astray:
        outcome = flak.meet(play, side, support, strike.points[0]) or outcome
    if outcome == "shot down":
        name, turn = support.name, battle.turn
        hull = support.airframe or Hull(
            name=name, size="light", mobility="vtol", armour=((1, 6),) * 4
        )
        wreck = Wreck(id="", name=name, side=side, hull=hull, position=None, turn=turn)
        battle.wrecks.append(wreck)
    if outcome in ("good", "half"):
        blast = blasts.halved(support.blast) if outcome == "half" else support.blast
        run(play, side, support.model_copy(update={"blast": blast}), strike)


def run(play: Play, side: int, support: Support, strike: Strike) -> None:
    """Make an attack from the air that has got through."""
    _fall(play, side, support, strike)
    if caller := play.state.find(strike.caller):
        caller.supported |= not strike.astray
    if (support.gun_run or support.mission == "interface") and not strike.astray:
        _hearten(play, side)


def _run_in(play: Play, side: int, support: Support) -> Run:
    """Roll for a pilot against the air defences."""
    enemy, covered = play.state.sides[1 - side].backing, bool(umbrella.put_up(play, 1 - side))
    defence = requests.at_least_medium(enemy.air_defence) if covered else enemy.air_defence
    roll = check(support.quality, play.dice(), *requests.evasion(support, enemy, umbrella=covered))
    outcome, against = requests.run(defence, roll.total), "no" if defence == "none" else defence
    text = f"{support.name}, against {against} air defence: {plain(str(roll))}. "
    text += f"The aircraft {strong(RUNS[outcome])}."
    play.tell("air", text, run=outcome)
    return outcome


def _hearten(play: Play, side: int) -> None:
    for unit in play.state.units:
        if unit.side == side:
            marks.give(unit, "heartened")
    text = f"For the rest of the turn, the Morale of {play.state.sides[side].name} is a die higher."
    play.tell("air", text, brief="")


def _fall(play: Play, side: int, support: Support, strike: Strike, *luck: Reason) -> None:
    battle, blast = play.state, support.blast
    struck: list[Unit] = []
    for point in strike.points:
        _show(play, side, support, strike, point)
        caught = strikes.caught(battle, side, support, strike, point)
        victims = [u for u in caught if u.side != side or not _spared(play, u, strike)]
        buildings = strikes.buildings_under(battle, support, point, victims)
        attack = Pool.of(blast.die, blast.ap, f"for {blast.name}") + luck
        fallen = [feature for feature in buildings if demolition.batter(play, feature, attack)]
        for unit in victims:
            roof = structures.holding(battle, unit)
            blow = [structures.blow(fell=roof in fallen)] if roof in buildings else []
            if unit.side == side:
                marks.give(unit, "hit-by-friends")
            if support.mission == "interface":
                _shatter(play, unit)
            fall = blasts.fall_of(support)
            blasting.hit(play, blast, unit, battle.front(unit.side), fall, *luck, *blow)
        if not (victims or buildings):
            play.tell("blow", "It hits no one.")
        for feature in fallen:
            demolition.collapse(battle, feature)
        struck += victims
    near_miss(play, strike.points, struck)


def _show(play: Play, side: int, support: Support, strike: Strike, point: Point) -> None:
    name, where = strong(support.name), places.describe(play.state.table, point)
    if support.mission == "strafe":
        line = Arrow(
            kind="fire", side=side, points=strikes.strafed(play.state, point, strike.bearing)
        )
        play.tell("blast", f"{name}: the line of fire runs through {where}.", arrows=[line])
    else:
        play.tell("blast", f"{name}: the fire falls on {where}.")
        blasting.scar(play, support.blast, point, side)


def _shatter(play: Play, unit: Unit) -> None:
    """Pin a unit that is under an interface strike, and lower its Morale for the turn."""
    if unit.fighters and not morale.unshakeable(unit):
        reveal(play, unit)
        result, threat = pin(play, unit), play.state.front(unit.side)
        unit.turn.setback = Setback(pull_back=unit.regrouping > 0, threat=threat)
        marks.give(unit, "dismayed")
        play.tell("morale", f"{unit.label} {strong(result)}.", unit=unit.id, result=result)


def _spared(play: Play, friend: Unit, strike: Strike) -> bool:
    """Take the Danger Close check for a unit of the caller's own side."""
    battle = play.state
    die, to = strikes.danger_die(net.link(battle, friend)), views.audience(battle, friend)
    if strike.astray:
        return False
    if die is None:
        spared, why = True, " by its Grid"
    else:
        ours = quality_check(battle.find(strike.caller) or friend, play.dice(to))
        theirs = check(die, play.dice(to))
        spared, why = ours.beats(theirs), f", {ours} to {theirs}"
    text = f"Danger Close: {friend.label} {'is spared' if spared else strong('is under it')}{why}."
    play.tell("danger-close", text, to=to, unit=friend.id, passed=spared)
    return spared


def _smoke(play: Play, side: int, blast: Blast, point: Point) -> None:
    """Lay a cloud, or from the smaller mortars just enough to screen one friend."""
    battle, where = play.state, places.describe(play.state.table, point)
    friends = (u for u in blasting.under(battle, point, blast.radius) if u.side == side)
    if radius := strikes.cloud_radius(blast):
        until = battle.turn + 1 + (radius == strikes.THICK_CLOUD)
        battle.befog([*battle.clouds, Cloud(at=point, radius=radius, until=until)])
        play.tell("smoke", f"{strong('Smoke')} covers {where} until the end of turn {until}.")
    elif friend := next((unit for unit in friends if not unit.hidden), None):
        marks.give(friend, "in-smoke")
        play.tell("smoke", f"{strong('Smoke')} screens {friend.label} for this turn.")
    else:
        play.tell("smoke", f"Smoke falls on {where}, and screens no one.")
