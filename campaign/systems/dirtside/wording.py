"""Odds and places, in the few words that fit under a choice."""

from collections.abc import Sequence

from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.rules import shots
from campaign.systems.dirtside.rules.aiming import Sighted, losses
from campaign.systems.dirtside.rules.shots import Shot
from campaign.table.grid import Point
from campaign.text import counted, inches

#: Fewer kills than this would be told as 0.0.
_SLIGHT = 0.05


def prospect(volley: Sequence[Sighted], target: str | None = None) -> str:
    """Return the shots, the range and the likely kills of a volley, or of its fire at one unit."""
    aimed = [option for option in volley if target in (None, option.enemy.id)]
    if not aimed:
        return "no shot as things stand"
    kills = sum(count * chance for count, chance in enumerate(losses(aimed)))
    nearest = inches(min(option.shot.range for option in aimed))
    likely = f"about {kills:.1f} kills" if kills >= _SLIGHT else "a kill is unlikely"
    return f"{counted(len(aimed), 'shot')} from {nearest}: {likely}"


def odds_of(option: Sighted) -> str:
    """Return the range and the chances of one shot."""
    kill, harm, _ = option.chances
    return f"{inches(option.shot.range)}: {kill:.0%} to kill, {harm:.0%} to harm"


def aimed(shot: Shot) -> str:
    """Return the start of a shot's line."""
    far = "" if shot.melee or shot.weapon.system == "APFC" else f", {inches(shot.range)}"
    return f"{shot.firer.id} {shot.weapon.name} at {shot.target.id}{far}"


def working(shot: Shot) -> str:
    """Return the dice and the chits that a shot would have."""
    draw = shots.draw(shot)
    drawn = f"{counted(draw.chits, 'chit')} ({draw.colours}) v {draw.resistance}"
    if shot.harmless:
        return "no chits from inside a carrier"
    if not shot.rolls_to_hit:
        return drawn
    return f"{shots.aim(shot)} v {', '.join(map(str, shots.guard(shot)))}, then {drawn}"


def ground_at(view: Battle, point: Point, radius: float) -> str:
    """Return what a token would have round it at a point."""
    post = view.ground.post(point)
    if post.within:
        return "inside, cannot fire out"
    if view.dug_in(point):
        return view.covers[-1]
    if post.level and not post.cover:
        return "on the crest"
    return "urban cover" if post.urban else view.covers[view.ground.shelter(point, radius)]
