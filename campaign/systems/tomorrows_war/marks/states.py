"""What a unit is doing, or has had done to it, in a battle of combined arms."""

from collections.abc import Mapping

from campaign.systems.tomorrows_war.marks.mark import Mark, Point


def _for_the_turn(
    name: str,
    text: str,
    adds: Mapping[Point, int] | None = None,
    speed: tuple[float, float] | None = None,
    becomes: str = "",
) -> Mark:
    mark = name.lower().replace(" ", "-")
    return Mark(mark, name, text, adds or {}, lasts="turn", speed=speed, becomes=becomes)


#: Farther than any table is long.
_ANYWHERE = 210

#: The ways of moving other than along the ground.
MANNERS = (
    _for_the_turn(
        "Jumping",
        'It goes 8", or 16" as a Rapid move, over anything. '
        "It reacts at -1, and fire at it loses a die.",
        {"airborne": 1, "reaction": -1, "incoming": -1},
        (8, 16),
    ),
    _for_the_turn(
        "Skimming",
        'It goes 24" over anything. Its own fire, and fire at it, loses 2 dice.',
        {"airborne": 1, "firepower": -2, "incoming": -2},
        (24, 24),
    ),
    _for_the_turn(
        "Flying",
        "It goes anywhere. Fire at it loses a die.",
        {"airborne": 1, "incoming": -1},
        (_ANYWHERE, _ANYWHERE),
    ),
)
STATES = (
    *MANNERS,
    _for_the_turn(
        "Popped Up",
        "It sees and is seen over everything. Its own fire, and fire at it, loses 2 dice.",
        {"airborne": 1, "firepower": -2, "incoming": -2},
    ),
    _for_the_turn("Gun Run", "It is seen over everything."),
    _for_the_turn("Unbuttoned", "Its commander can be shot at.", becomes="buttoned-up"),
    _for_the_turn(
        "Vehicle Suppressed",
        "It reacts and fires on smaller dice.",
        {"reaction-die": -1, "firepower-die": -1},
    ),
    _for_the_turn(
        "In Smoke",
        "It has a Defense die more and a Firepower die fewer.",
        {"defense": 1, "firepower": -1},
    ),
    _for_the_turn(
        "Just Dismounted",
        "It cannot run, and on its activation can only suppress.",
        {"tactical-only": 1},
    ),
    _for_the_turn("Just Dropped", "It can only return fire."),
    _for_the_turn(
        "Scattered",
        "It can only return fire, and will spend the next turn gathering.",
        becomes="gathering",
    ),
    _for_the_turn("Gathering", "It can only react with fire."),
    _for_the_turn("Jinking", "It can neither fire nor put troops down.", {"silent": 1}),
    _for_the_turn(
        "Unloading",
        "It reacts and fires on a smaller die.",
        {"reaction-die": -1, "firepower-die": -1},
    ),
    _for_the_turn("Tempted", "It has checked its hunger once in this turn."),
    _for_the_turn("Heartened", "Its Morale die is bigger.", {"morale": 1}),
    _for_the_turn("Dismayed", "Its Morale die is smaller.", {"morale": -1}),
    _for_the_turn(
        "Hit by Friends",
        "Its Morale die is smaller, now and next turn.",
        {"morale": -1},
        becomes="dismayed",
    ),
    _for_the_turn("On the Radio", "It fires a die fewer.", {"firepower": -1}),
    _for_the_turn("Operating", "It fires a die fewer, as one man works a bot.", {"firepower": -1}),
    _for_the_turn(
        "Remote Driving",
        "It is a man short in Firepower and Defense, as he drives its vehicle.",
        {"firepower": -1, "defense": -1},
    ),
    _for_the_turn(
        "Casualties Aboard", "Its main gun cannot fire until first aid.", {"main-gun-out": 1}
    ),
    _for_the_turn("Slewed", "It must pass a check to fire in another reaction."),
    _for_the_turn("On Duty", "With no one at its controls, it reacts at -1.", {"reaction": -1}),
    _for_the_turn(
        "Jamming", "It cannot move, and gives the attempt up if it fires back.", {"immobile": 1}
    ),
    _for_the_turn(
        "Umbrella",
        "It does nothing but shoot at shells and aircraft.",
        {"immobile": 1, "silent": 1},
    ),
    Mark(
        "swarmed",
        "Swarmed",
        "With infantry on it, it can only beat them off or drive away.",
        {"tactical-only": 1},
    ),
    Mark("missile-fired", "Missile Fired", "It must pass a check to have another ready."),
    Mark(
        "riding",
        "In the Saddle",
        'It moves 8" or gallops 16", and fires on a smaller die. '
        "It is never In Cover, and those on foot fire a die more at it.",
        {"firepower-die": -1},
        speed=(8, 16),
    ),
    Mark("unhorsed", "Short of Mounts", "It moves no faster than on foot.", speed=(6, 12)),
    Mark("frenzied", "Frenzied", "It rushes the nearest enemy, until it has destroyed one."),
    Mark(
        "in-thrall",
        "In Thrall",
        "It needs no leader, and its Morale is two dice bigger.",
        {"morale": 2},
    ),
    Mark("slighted", "Slighted", "It must pass a check, or snipe at a friend."),
    Mark("inspired", "Inspired", "Its Confidence is higher.", {"confidence": 1}),
    Mark(
        "cut-off",
        "Cut Off",
        "Its Confidence is lower for the loss of the Grid.",
        {"confidence": -1},
    ),
    Mark("off-grid", "Off the Grid", "Its suits have lost their link."),
    Mark("flares", "Sunspots", "It must pass a check to make any use of its Grid."),
    Mark("scout-proven", "Steady Scout", "Its scout has been under fire, and stayed."),
    Mark("recalled", "Recalled", "It leaves the battle when it is next activated."),
    Mark("on-notice", "On Notice", "It may be recalled as this turn ends."),
    Mark("bad-air", "Bad Air", "Each of its fallen must pass a check, or die.", unless="sealed"),
    Mark("odd-gravity", "Odd Gravity", "It must pass a check to run.", unless="sure-footed"),
)
