"""The cards about vehicles, support, machines and the Grid, and two that any battle can draw."""

from collections.abc import Callable, Sequence

from campaign.systems.tomorrows_war import marks, views, wording
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.fog.card import Card, Dealt, mark_force
from campaign.systems.tomorrows_war.fog.picks import inside
from campaign.systems.tomorrows_war.forces import Figure, Tech, Unit
from campaign.systems.tomorrows_war.procedures import (
    calling,
    custody,
    demolition,
    first_aid,
    networking,
    piercing,
    recall,
    recruiting,
)
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.rules import casualties, net
from campaign.systems.tomorrows_war.rules.checks import check, quality
from campaign.table import places
from campaign.text import listed, strong

#: By the roll of a D6.
_BREAKDOWNS = (
    "dead-electrics",
    "broken-drive",
    "broken-drive",
    "jammed-guns",
    "jammed-guns",
    "stuck-breech",
)


def _stalked(dealt: Dealt) -> None:
    battle, side = dealt.battle, 1 - dealt.side
    figures = [
        Figure(id="", name=name, side=side, quality=10, morale=10) for name in ("Sniper", "Spotter")
    ]
    team = Unit(
        id="",
        name="Snipers",
        side=side,
        figures=figures,
        strength=2,
        tech=next((u.tech for u in battle.units if u.side == side and not u.hull), Tech()),
        hidden=True,
        prone=True,
        traits=("weapon-team", "stealthy"),
        marks=("snipers",),
    )
    recruiting.enlist(battle, team)
    custody.stand(battle, team, inside(battle.table.feature(dealt.pick)))
    dealt.say(
        f"{strong(team.label)} is in position at {places.describe(battle.table, team.at)}.", team
    )


def _wanted_elsewhere(dealt: Dealt) -> None:
    support = (s for s in dealt.battle.sides[dealt.side].backing.support if s.name == dealt.pick)
    recall.roll(dealt.play, next(support, None) or dealt.battle.unit(dealt.pick))


def _breakdown(dealt: Dealt) -> None:
    if unit := dealt.any_unit(only=lambda unit: unit.vehicle):
        roll = dealt.play.dice(views.audience(dealt.battle, unit)).roll(6)
        dealt.mark(unit, _BREAKDOWNS[roll - 1], roll)


def _faulty(unit: Unit) -> bool:
    return bool({*_BREAKDOWNS, "off-grid"} & set(unit.marks))


def _mended(dealt: Dealt) -> None:
    if unit := dealt.any_unit(only=_faulty):
        marks.remove(unit, *_BREAKDOWNS, "off-grid")
        dealt.say(f"{unit.label} is in working order again.", unit)


def _no_aircraft(dealt: Dealt) -> None:
    dealt.battle.sides[dealt.side].backing.grounded = dealt.battle.turn + 1


def _guns_gone(dealt: Dealt) -> None:
    for support in dealt.battle.sides[dealt.side].backing.support:
        support.lost |= not (support.flies or support.unit)


def _has(*, flying: bool) -> Callable[[Battle, int], bool]:
    return lambda view, side: any(
        s.flies == flying and not (s.lost or s.unit) for s in view.sides[side].backing.support
    )


def _any_grid(view: Battle, side: int) -> bool:
    return any(force.backing.grid for force in view.sides)


def _blackout(dealt: Dealt) -> None:
    own = dealt.battle.sides[dealt.side].backing.grid
    networking.bring_down(dealt.play, dealt.side if own else 1 - dealt.side, "failed")


def _sunspots(dealt: Dealt) -> None:
    for side in (0, 1):
        if dealt.battle.sides[side].backing.grid and "flares" not in dealt.battle.sides[side].marks:
            mark_force(dealt.battle, side, "flares")


def _has_robots(unit: Unit) -> bool:
    return any(figure.robot for figure in unit.fighters)


def _shut_down(dealt: Dealt, unit: Unit, robots: Sequence[Figure]) -> None:
    if robots:
        reveal(dealt.play, unit)
        dealt.say(f"In {unit.label}, {wording.are(robots)} {strong('shut down')}.")
        custody.kill(dealt.battle, unit, robots)


def _grey_dust(dealt: Dealt) -> None:
    backing = dealt.battle.sides[dealt.side].backing
    if backing.drones == "distributed":
        roll = check(net.grid_die(3), dealt.dice)
        backing.drones = "distributed" if roll.passed else None
        dealt.say(f"The distributed drones {'last' if roll.passed else strong('die')}: {roll}.")
    for unit in filter(_has_robots, dealt.battle.fighting(dealt.side)):
        dice = dealt.play.dice(views.audience(dealt.battle, unit))
        rolls = [(f, check(net.grid_die(unit.tech.armour), dice)) for f in unit.fighters if f.robot]
        told = listed(f"{figure.name} rolls {roll}" for figure, roll in rolls)
        dealt.say(f"In {unit.label}, each robot needs a 4: {told}.", unit)
        _shut_down(dealt, unit, [figure for figure, roll in rolls if not roll.passed])


def _glitch(dealt: Dealt) -> None:
    if unit := dealt.any_unit(only=_has_robots, openly=True):
        _shut_down(
            dealt, unit, casualties.pick([f for f in unit.fighters if f.robot], 1, dealt.dice)
        )


def _suit_virus(dealt: Dealt) -> None:
    if unit := dealt.any_unit(only=lambda unit: marks.total(unit, "powered"), openly=True):
        marks.give(unit, "off-grid")
        rolls = [(figure, dealt.dice.roll(quality(unit))) for figure in unit.fighters]
        locked = [figure for figure, face in rolls if face == 1]
        result = f"{wording.are(locked)} {strong('locked in')}" if locked else "no suit locks"
        faces = " ".join(str(face) for _, face in rolls)
        dealt.say(f"{unit.label} is off the Grid. D{quality(unit)} each: {faces} → {result}.")
        for figure in locked:
            figure.wound = "serious"
        custody.pass_on_weapons(unit)
        first_aid.pass_on_command(dealt.play, unit)


def _in_its_moment(card: str, title: str, text: str, copies: int = 1) -> Card:
    return Card(card, title, text, copies, lambda dealt: None, held="moment")


CARDS = (
    Card(
        "tinderbox",
        "Tinderbox",
        "A chosen building in sight catches fire. Everyone leaves it, for good.",
        2,
        lambda dealt: demolition.set_alight(dealt.play, dealt.battle.table.feature(dealt.pick)),
        picks="building",
    ),
    Card(
        "stalked",
        "Stalked",
        'The enemy hides a sniper team within 24" of the force.',
        1,
        _stalked,
        bad=True,
        picks="lair",
    ),
    Card(
        "wanted-elsewhere",
        "Wanted Elsewhere",
        "The enemy picks a vehicle or a support, which is recalled sooner or later.",
        2,
        _wanted_elsewhere,
        bad=True,
        picks="asset",
    ),
    Card("breakdown", "Breakdown", "Something fails in a vehicle.", 2, _breakdown, bad=True),
    Card(
        "field-repair",
        "Field Repair",
        "Mends one Breakdown or Suit Virus.",
        2,
        _mended,
        held="chosen",
        helps=lambda view, side: any(map(_faulty, view.fighting(side))),
    ),
    Card(
        "empty-sky",
        "Empty Sky",
        "No aircraft can be called until the next turn is over.",
        2,
        _no_aircraft,
        bad=True,
        helps=_has(flying=True),
    ),
    Card(
        "guns-on-the-move",
        "Guns on the Move",
        "The force loses its off-table artillery.",
        1,
        _guns_gone,
        bad=True,
        helps=_has(flying=False),
    ),
    Card(
        "blackout",
        "Blackout",
        "The force's Grid fails. If it has none, the enemy's does.",
        2,
        _blackout,
        bad=True,
        helps=_any_grid,
    ),
    Card(
        "back-online",
        "Back Online",
        "Restores the force's Grid.",
        2,
        lambda dealt: networking.bring_back(dealt.play, dealt.side),
        held="chosen",
        helps=lambda view, side: view.sides[side].backing.outage is not None,
    ),
    Card(
        "sunspots",
        "Sunspots",
        "Every use of either Grid now takes a check.",
        1,
        _sunspots,
        helps=_any_grid,
    ),
    Card(
        "grey-dust",
        "Grey Dust",
        "Each of the force's robots passes a check on its Tech Level, or stops.",
        1,
        _grey_dust,
        bad=True,
    ),
    Card("glitch", "Glitch", "One of the force's robots shuts itself down.", 1, _glitch, bad=True),
    Card(
        "suit-virus",
        "Suit Virus",
        "A unit in powered armour drops off the Grid, and any suit that rolls a 1 locks.",
        2,
        _suit_virus,
        bad=True,
    ),
    _in_its_moment(
        piercing.LUCKY_SHOT,
        "One in a Million",
        "The force's next anti-tank shot brews its target up. For that turn its Morale is a die "
        "higher, and the enemy's a die lower.",
    ),
    _in_its_moment(calling.DENIED, "Request Denied", "Blocks one enemy call for aircraft.", 2),
    _in_its_moment(
        calling.OWN_POSITION,
        "Own Position",
        "One enemy salvo or air strike falls on the unit that called it.",
    ),
    _in_its_moment(
        calling.SPOOFED_GUNS, "Spoofed Guns", "Turns one enemy salvo on one of his own units."
    ),
    _in_its_moment(
        calling.SPOOFED_AIR, "Spoofed Pilot", "Turns one enemy air strike on one of his own units."
    ),
)
