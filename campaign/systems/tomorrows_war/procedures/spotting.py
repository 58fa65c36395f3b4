"""Hidden units being looked for, found and lost again."""

from campaign.referee.event import Audience
from campaign.systems.tomorrows_war import views
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import networking
from campaign.systems.tomorrows_war.rules import hiding, sight
from campaign.systems.tomorrows_war.rules.checks import check, quality_check
from campaign.table import paths, places
from campaign.table.paths import Path
from campaign.text import strong


def reveal(play: Play, unit: Unit) -> None:
    """Bring a unit out of hiding, for everyone to see."""
    if unit.hidden and unit.position:
        unit.hidden, unit.spotted_by, unit.tracked = False, (), False
        where = places.describe(play.state.table, unit.at)
        play.tell("reveal", f"{strong(unit.label)} shows itself at {where}.", unit=unit.id)


def spring_ambush(play: Play, unit: Unit, victim: Unit) -> bool:
    """Take the check that lets an ambusher go first with no Reaction Test."""
    if not play.state.house_rules.ambush_check:
        play.tell(
            "ambush", f"{unit.label} springs an {strong('ambush')}.", unit=unit.id, passed=True
        )
        return True
    roll = hiding.ambush_roll(unit, victim, play.dice())
    result = f"springs an {strong('ambush')}" if roll.passed else "fumbles its ambush"
    play.tell("ambush", f"{unit.label} {result}: {roll}.", unit=unit.id, passed=roll.passed)
    return roll.passed


def try_to_spot(play: Play, spotter: Unit, hidden: Unit) -> bool:
    """Roll a Spotting Check in secret. The spotter's side hears of it only if it succeeds."""
    dice, scout = play.dice(hidden.side), hiding.scouts_die(play.state, spotter, hidden)
    if hiding.scents(spotter, hidden):
        found, rolls = True, "by its scent."
    elif hiding.picks_out(play.state, spotter, hidden):
        found, rolls = True, "with its sensors."
    elif play.state.house_rules.opposed_spotting:
        search, concealment = hiding.spotting_rolls(spotter, hidden, dice, scout)
        found, rolls = search.beats(concealment), f"{search} to {concealment}."
    else:
        search = check(scout, dice) if scout else quality_check(spotter, dice)
        found, rolls = search.passed, f"{search}."
    to: Audience
    if found:
        hidden.spotted_by = (*hidden.spotted_by, spotter.id)
        where = places.describe(play.state.table, hidden.at)
        text = f"{spotter.label} spots {strong(hidden.label)} at {where}, {rolls}"
        to = spotter.side if spotter.hidden else "all"
    else:
        text = f"{spotter.label} fails to spot {hidden.label}, {rolls}"
        to = "referee" if spotter.hidden else hidden.side
    play.tell("spotting", text, to=to, spotter=spotter.id, unit=hidden.id, found=found)
    networking.share_sightings(play.state)
    return found


def search(play: Play, unit: Unit, path: Path) -> list[Unit]:
    """Have a unit look for hidden enemies all along the way it came. Return those it finds."""
    battle = play.state
    return [
        enemy
        for enemy in battle.force(1 - unit.side)
        if not sight.aware_of(unit, enemy)
        and hiding.first_within(battle, enemy, unit, path, hiding.spotting_range(unit)) is not None
        and try_to_spot(play, unit, enemy)
    ]


def sneak(play: Play, unit: Unit, path: Path) -> float | None:
    """Give each enemy its chance to spot a Stealthy mover. Return where it is first seen."""
    battle = play.state
    start = unit.at
    chances = []
    for enemy in battle.fighting(1 - unit.side):
        if not (enemy.hidden or sight.aware_of(enemy, unit)):
            point = hiding.first_within(battle, enemy, unit, path, hiding.spotting_range(enemy))
            chances += [] if point is None else [(point, enemy)]
    seen = [0.0] if views.audience(battle, unit) == "all" else []
    for point, enemy in sorted(chances, key=lambda chance: chance[0]):
        unit.position = paths.point_at(path, point)
        if try_to_spot(play, enemy, unit):
            seen.append(point)
    unit.position = start
    return min(seen, default=None)


def reveal_contacts(play: Play) -> None:
    """Reveal each hidden unit that is in contact with an enemy, and let dogs and bots find more."""
    battle = play.state
    for unit in (unit for unit in battle.on_table if unit.hidden):
        enemies = battle.fighting(1 - unit.side)
        if any(map(unit.touches, enemies)):
            reveal(play, unit)
        for enemy in enemies:
            unknown = not sight.aware_of(enemy, unit)
            if unknown and (hiding.scents(enemy, unit) or hiding.picks_out(battle, enemy, unit)):
                try_to_spot(play, enemy, unit)


def melt_away(play: Play) -> None:
    """Put back into hiding the snipers who have kept still, out of the enemy's Optimum Range."""
    battle = play.state
    for unit in [u for u in battle.on_table if u.fighters and hiding.melts_away(battle, u)]:
        if views.audience(battle, unit) == "all":
            text = f"{unit.label} has kept still, and {strong('goes into hiding')}."
            play.tell("hide", text, unit=unit.id)
        unit.hidden, unit.spotted_by = True, ()


def lose_track(battle: Battle) -> None:
    """Drop each sighting whose line of sight has been broken, unless an animal has the scent."""
    for unit in battle.on_table:
        spotters = filter(None, map(battle.able, unit.spotted_by))
        unit.spotted_by = tuple(
            s.id for s in spotters if sight.sees(battle.ground, s, unit) or hiding.scents(s, unit)
        )
    networking.share_sightings(battle)
