"""The attributes that a scenario can give troops: their gear, their training and their nature."""

from collections.abc import Mapping

from campaign.systems.tomorrows_war.marks.mark import Mark, Point

_FAST = (8, 16)
_SUIT: Mapping[Point, int] = {"powered": 1, "sealed": 1, "sure-footed": 1, "optimum-doubled": 1}
_SYSTEMS = ("advanced-sensors", "active-trauma-treatment")
_POWERED = "Its Optimum Range is doubled, and it is Intimidating to troops with no such suits."

GEAR = (
    Mark(
        "early-powered-armour",
        "Early Powered Armour",
        f"It has 3 dice of armour, and cannot run. {_POWERED}",
        {**_SUIT, "armour": 3, "tactical-only": 1},
    ),
    Mark(
        "powered-armour",
        "Powered Armour",
        f"It has 3 dice of armour. {_POWERED}",
        {**_SUIT, "armour": 3},
        brings=_SYSTEMS,
    ),
    Mark(
        "recon-powered-armour",
        "Recon Powered Armour",
        f'It has 2 dice of armour, and moves 8" or runs 16". {_POWERED}',
        {**_SUIT, "armour": 2},
        speed=_FAST,
        brings=_SYSTEMS,
    ),
    Mark(
        "advanced-powered-armour",
        "Advanced Powered Armour",
        f'It has 3 dice of armour, and moves 8" or runs 16". {_POWERED}',
        {**_SUIT, "armour": 3},
        speed=_FAST,
        brings=_SYSTEMS,
    ),
    Mark("exoskeletons", "Exoskeletons", 'It moves 8" or runs 16".', speed=_FAST),
    Mark("jump-troops", "Jump Troops", "It may jump instead of walking."),
    Mark("smoke-grenades", "Smoke Grenades", "It can try to screen itself or a friend."),
    Mark(
        "chameleon-suits",
        "Chameleon Suits",
        "It starts hidden, and can hide again in full view after a turn of keeping still.",
        {"starts-hidden": 1},
        brings=("stealthy",),
    ),
    Mark(
        "advanced-sensors",
        "Advanced Sensors",
        "It spots on a bigger die at twice the range, and ignores night and weather.",
        {"spotting-die": 1, "all-weather": 1},
    ),
    Mark(
        "active-trauma-treatment",
        "Active Trauma Treatment",
        "Its fallen get Advanced First Aid, even with no one left to give it.",
        {"self-aid": 1},
        brings=("advanced-first-aid",),
    ),
    Mark("breaching-gear", "Breaching Gear", "It breaches at +1.", {"breaching": 1}),
    Mark("designator", "Designator", "It calls aircraft at +1.", {"calling-aircraft": 1}),
    Mark("ecm", "ECM", "It can spend a turn on jamming the enemy's Grid."),
    Mark(
        "no-night-vision",
        "No Night Vision",
        "At night it fires a die fewer, and its Optimum Range is halved.",
        {"firepower": -1, "optimum-halved": 1},
        unless="all-weather",
    ),
)
SMALL_ARMS = (
    Mark(
        "smgs",
        "SMGs",
        "Each adds a die in a melee or within Optimum Range. Beyond it they roll D6.",
        {"melee-each": 1},
    ),
    Mark(
        "pistols",
        "Pistols",
        "Each adds a die in a melee. They fire on a smaller die, and only within Optimum Range.",
        {"melee-each": 1},
    ),
    Mark("blades", "Blades", "Each figure adds a die in a melee.", {"melee-each": 1}),
    Mark("beam-rifles", "Beam Rifles", "On a Grid, it can synchronize its fire against armour."),
    Mark("no-firearms", "No Firearms", "It has no small arms."),
    Mark(
        "silenced",
        "Silenced Weapons",
        "It fires a die fewer. If Stealthy, it can fire its small arms and stay hidden.",
        {"firepower": -1},
    ),
)
DRUGS = (
    Mark("awareness-drugs", "Awareness Drugs", "It reacts at +1.", {"reaction": 1}),
    Mark(
        "performance-drugs",
        "Performance Drugs",
        "It has a die more when it fires, and in a melee.",
        {"firepower": 1, "melee": 1},
    ),
    Mark(
        "frenzy-drugs",
        "Frenzy Drugs",
        "It reacts at +1, has a die more in a melee and a bigger Troop Quality die, up to D10. "
        "When it would be Pinned, it charges.",
        {"reaction": 1, "melee": 1},
    ),
    Mark(
        "mild-stimulants",
        "Mild Stimulants",
        "As Irregulars, it needs no leader to react, and never shrinks.",
        {"blind-to-fear": 1},
    ),
    Mark(
        "strong-stimulants",
        "Strong Stimulants",
        "It has a Defense die more and a Firepower die fewer. As Irregulars, it needs no leader "
        "to react, and never shrinks.",
        {"blind-to-fear": 1, "defense": 1, "firepower": -1},
    ),
)
TRAINING = (
    Mark(
        "snipers",
        "Snipers",
        "It starts hidden, and hides again after a turn of keeping still. It is always in Optimum "
        "Range, and picks out one leader or gunner.",
        {"starts-hidden": 1},
        brings=("weapon-team", "stealthy"),
    ),
    Mark("marksman", "Marksman", "Within Optimum Range, it picks out one leader or gunner."),
    Mark("breachers", "Breachers", "It breaches at +1.", {"breaching": 1}),
    Mark("forward-observer", "Forward Observer", "It calls guns at +1.", {"calling-guns": 1}),
    Mark("special-forces", "Special Forces", "Off the Grid, its leader calls guns at +1."),
    Mark("air-controller", "Air Controller", "It can call aircraft, at +1 on a Grid."),
    Mark("technician", "Technician", "It works two machines, and its robots survive at +1."),
    Mark(
        "pointman",
        "Pointman",
        'It spots from 2" farther off, and ambushers check on a smaller die.',
        {"spotting-range": 2, "ambushed-die": -1},
    ),
    Mark(
        "indigenous-scout",
        "Indigenous Scout",
        "It spots at any range, and ambushers check on a smaller die. He may bolt under fire.",
        {"ambushed-die": -1},
    ),
    Mark("old-school", "Old School", "Losing the Grid neither Pins it nor shakes its Confidence."),
    Mark(
        "mounted",
        "Mounted Troops",
        "It rides, but has no Optimum Range from the saddle, and cannot charge.",
        brings=("riding",),
    ),
    Mark(
        "cavalry",
        "Cavalry",
        "It rides, and from the saddle each figure adds a die in a melee.",
        brings=("riding",),
    ),
)
NATURE = (
    Mark("animosity", "Animosity", "It may snipe at a friend who outshines it, or sees it fail."),
    Mark("cannibal", "Cannibal", "Unless it passes a check, it eats its own fallen."),
    Mark("hungry", "Hungry", "Unless it passes a check, it eats the enemies that it takes."),
    Mark("despised", "Despised", "It deals with mobs at -1.", {"persuasion": -1}),
    Mark("elusive", "Elusive", "Whoever fires at it must first beat it in a check."),
    Mark("hard-to-kill", "Hard to Kill", "It shrugs off a hit on a D6 check.", {"survival": 1}),
    Mark("harder-to-kill", "Harder to Kill", "It shrugs off a hit on a D8 check.", {"survival": 2}),
    Mark(
        "hardest-to-kill", "Hardest to Kill", "It shrugs off a hit on a D10 check.", {"survival": 3}
    ),
    Mark(
        "inspiring",
        "Inspiring",
        "Friends who can see it have more Confidence, and may be Pinned if it fails them.",
    ),
    Mark(
        "intimidating",
        "Intimidating",
        "Its fire and its charges are as those of an Intimidating weapon.",
        {"intimidating": 1},
    ),
    Mark("natural-armour", "Natural Armour", "It has a die more of armour.", {"armour": 1}),
    Mark(
        "natural-weapons",
        "Natural Weapons",
        "Each figure adds a die in a melee.",
        {"melee-each": 1},
    ),
    Mark("monstrous", "Monstrous", "Each figure counts as two in a melee.", {"melee-doubled": 1}),
    Mark(
        "hive-mind",
        "Hive Mind",
        "While it is on its feet, it holds all of its side's Hive Bound units In Thrall.",
        brings=("hive-bound",),
    ),
    Mark(
        "hive-bound",
        "Hive Bound",
        "While its side has a Hive Mind, it needs no leader and its Morale is two dice bigger.",
    ),
    Mark(
        "skeletal-augmentation",
        "Skeletal Augmentation",
        "It has a die more of armour.",
        {"armour": 1},
    ),
    Mark("augmented-senses", "Augmented Senses", "It spots at +1.", {"spotting": 1}),
    Mark(
        "poor-initiative",
        "Poor Initiative",
        'With no leader in it, or in sight within 8", it must pass a check to move.',
    ),
    Mark(
        "acclimatized",
        "Acclimatized",
        "This world's air and gravity do it no harm.",
        {"sealed": 1, "sure-footed": 1},
    ),
)
_ON_DUTY = "It is a dumb bot, and always on Overwatch unless its operator takes it over."
_DRONE = "It flies, is lost to any hit, and can blow itself up."
MACHINES = (
    Mark("sentry-bot", "Sentry Bot", f"{_ON_DUTY} It stays put.", {"dumb": 1}),
    Mark("escort-bot", "Escort Bot", f'{_ON_DUTY} It keeps within 6" of him.', {"dumb": 1}),
    Mark("patrol-bot", "Patrol Bot", f"{_ON_DUTY} It walks its beat.", {"dumb": 1}),
    Mark(
        "small-drone",
        "Small Drone",
        f"{_DRONE} It has a Defense die more.",
        {"airborne": 1, "defense": 1},
        speed=(10, 20),
    ),
    Mark(
        "tiny-drone",
        "Tiny Drone",
        f"{_DRONE} It has 2 Defense dice more.",
        {"airborne": 1, "defense": 2},
        speed=(10, 20),
    ),
)
