"""The attributes that a scenario can give a vehicle, and the damage that one can suffer."""

from collections.abc import Mapping

from campaign.systems.tomorrows_war.marks.mark import Mark, Point


def _hull(name: str, text: str, adds: Mapping[Point, int] | None = None, *brings: str) -> Mark:
    return Mark(
        name.lower().replace(" ", "-"), name, text, adds or {}, lasts="vehicle", brings=brings
    )


def _levels(name: str, text: str, point: Point) -> list[Mark]:
    return [_hull(f"{name} {n}", text.format(n=n, die=4 + 2 * n), {point: n}) for n in (1, 2, 3)]


#: Those that the dice in a rulebook's description of a vehicle already allow for.
IN_ITS_DICE = (
    _hull("Enhanced Fire Control", "Each of its weapons fires a die more.", {"gunnery": 1}),
    _hull("Heavy Hitter", "Its main gun fires a die more.", {"main-gun": 1}),
    _hull("Improved MGs", "Its machine guns fire a die more.", {"machine-guns": 1}),
    _hull(
        "Obsolete", "Its armour has a die fewer, and smaller dice.", {"hull": -1, "hull-die": -1}
    ),
    _hull("Up-Armoured", "Its armour has a die more. A soft skin halves small arms.", {"hull": 1}),
)
ATTRIBUTES = (
    *IN_ITS_DICE,
    *_levels(
        "Point Defence", "It shoots down a rocket or a missile on a D{die} check.", "point-defence"
    ),
    *_levels("Detonation Field", "A guided missile loses {n} of its dice.", "detonation-field"),
    *_levels(
        "C-RAM", 'Units within 4" of it add {n} to their Defense dice against artillery.', "c-ram"
    ),
    _hull("Local C-RAM", "Its C-RAM covers its whole force."),
    _hull("Air Defence Radar", "It loses no die for firing at an aircraft."),
    _hull("Amphibious", "From the bank, it can cross a river at a Tactical pace."),
    _hull("Anti-Personnel Grenades", "Infantry who assault it suffer 3D8."),
    _hull("Back-Up AI", "An artificial intelligence takes over when its crew cannot go on."),
    _hull("Bar Armour", "It has a die more against rockets and missiles.", {"against-warheads": 1}),
    _hull("Countermeasures", "It has a die more against guided missiles.", {"against-missiles": 1}),
    _hull("Deathtrap", "Damage to it is rolled at +2.", {"damage": 2}),
    _hull("Reactive Armour", "Each side has a die more against its first rocket or missile."),
    _hull("Fire or Move", "It cannot do both in one turn."),
    _hull("Gun Shield", "Its crew has Solid Cover."),
    _hull(
        "Hardened",
        "It has a die more against mines, traps and artillery.",
        {"against-blast": 1, "against-mines": 1},
    ),
    _hull("IED Countermeasures", 'It may find a booby trap that is set off within 8" of it.'),
    _hull("Lifesaver", "Its crew checks for casualties on a bigger die.", {"crew-survival-die": 1}),
    _hull("Mine Resistant", "It has a die more against mines and traps.", {"against-mines": 1}),
    _hull("No Smoke", "It has no smoke dischargers."),
    _hull("Panoramic Sights", "It loses nothing by being buttoned up."),
    _hull("Remote Control", "One of its own passengers drives it, even from outside."),
    _hull(
        "Restricted Arc",
        "After its first reaction of a turn, it reacts at -1 and must pass a check to fire.",
        {"later-reaction": -1},
    ),
    _hull("Safe Haven", "Its crew checks for bailing out on bigger dice.", {"bail-out-die": 1}),
    _hull(
        "Slow Firing", "After its first test of a turn, it reacts at -1.", {"later-reaction": -1}
    ),
    _hull(
        "Slow Turret", "After its first test of a turn, it reacts at -1.", {"later-reaction": -1}
    ),
    _hull("Smoke Dischargers", "It can screen itself for a turn."),
    _hull(
        "Advanced Conventional Armour",
        "It has a die more against shot, rockets and missiles.",
        {"against-kinetic": 1, "against-warheads": 1},
    ),
    _hull(
        "Energy Resistant Armour",
        "It has a die more against energy weapons, rockets and missiles.",
        {"against-energy": 1, "against-warheads": 1},
    ),
    _hull("Laser Resistant Armour", "It has a die more against lasers.", {"against-lasers": 1}),
    _hull("Stealth Hull", "It starts hidden, and moves unseen.", {"starts-hidden": 1}, "stealthy"),
    _hull("Technical", "Its weapons lose a die beyond twice its crew's Optimum Range."),
    _hull("Swift", "Though gigantic, it can move at a Rapid pace."),
    _hull("Agile", "As a dropship, it lands at +1."),
    _hull("Lumbering", "As a dropship, it lands at -1."),
)
DAMAGE = (
    _hull("Optics Damaged", "It reacts at -1.", {"reaction": -1}),
    _hull("Weapons Damaged", "Each of its weapons has half its dice.", {"half-firepower": 1}),
    _hull("Half Speed", "Its moves are halved.", {"half-speed": 1}),
    _hull("Immobilized", "It cannot move.", {"immobile": 1}),
    _hull("Main Gun Out", "Its main gun cannot fire.", {"main-gun-out": 1}),
)
#: What a card does to a vehicle, and another can put right.
BREAKDOWNS = (
    _hull("Dead Electrics", "It can neither move nor fire.", {"immobile": 1, "silent": 1}),
    _hull("Broken Drive", "It cannot move.", {"immobile": 1}),
    _hull("Jammed Guns", "Its machine guns cannot fire.", {"machine-guns-out": 1}),
    _hull("Stuck Breech", "Its main gun cannot fire.", {"main-gun-out": 1}),
)
STATES = (
    _hull("Enclosed", "Its crew is safe from gas and bad air.", {"indoors": 1, "sealed": 1}),
    _hull("Withdrawing", "It is flying off, and must pass a Morale Check to come back."),
    _hull("Lifting Off", "It is on its way out of the battle."),
    _hull("Buttoned Up", "It reacts at -1.", {"reaction": -1}),
    _hull("Bogged", "It cannot move until it passes a check as a turn begins.", {"immobile": 1}),
    _hull("Landed", "It is on the ground, and cannot fire.", {"silent": 1}),
)
