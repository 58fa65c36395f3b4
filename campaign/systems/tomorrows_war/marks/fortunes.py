"""What befalls a unit in the course of one battle."""

from campaign.systems.tomorrows_war.marks.mark import Mark

WEATHER = (
    Mark(
        "gale",
        "Gale Warning",
        'Its Optimum Range is 6".',
        {"firepower-die": 0},
        unless="all-weather",
    ),
    Mark(
        "mist",
        "Ground Mist",
        'It cannot run, or fire beyond 18", and has no Optimum Range.',
        {"firepower-die": 0, "tactical-only": 1},
        unless="all-weather",
    ),
)

_ORDERS_GARBLED = "It may move only to get into cover."

FORTUNES = (
    *WEATHER,
    Mark("shaken", "Shaken", "Its Morale die is smaller.", {"morale": -1}),
    Mark("orphaned", "Control unit lost", "Its Morale die is smaller.", {"morale": -1}),
    Mark(
        "frayed",
        "Combat Stress",
        "It has lost a Firepower die and a level of Confidence.",
        {"firepower": -1, "confidence": -1},
    ),
    Mark(
        "dug-in",
        "Defense 2",
        "It has dug in, for a Defense die until it moves.",
        {"defense": 1},
        lasts="until-it-moves",
    ),
    Mark("ducked", "Alley Dogs", "It is In Cover.", {"defense": 0}, lasts="until-it-moves"),
    Mark(
        "dead-ground",
        "Dead Ground",
        "It has a Defense die more until it moves.",
        {"defense": 1},
        lasts="until-it-moves",
    ),
    Mark("grieving", "Word from Home", "Its Morale die is smaller.", {"morale": -1}),
    Mark("vengeful", "Word from Home", "Its Morale die is bigger.", {"morale": 1}),
    Mark("empty-pouches", "Empty Pouches", "It is poorly supplied.", supply="poor"),
    Mark("crossed-wires", "Crossed Wires", _ORDERS_GARBLED, lasts="turn", becomes="garbled"),
    Mark("garbled", "Crossed Wires", _ORDERS_GARBLED, lasts="turn"),
    Mark(
        "trigger-happy",
        "Trigger Happy",
        "It fires a die more this turn.",
        {"firepower": 1},
        lasts="turn",
    ),
    Mark(
        "on-form",
        "On Form",
        "Its dice are bigger, and it has High Confidence.",
        {"quality": 1, "morale": 1},
        lasts="turn",
    ),
    Mark("eyes-open", "Eyes Open", "It reacts at +1.", {"reaction": 1}),
    Mark(
        "masks-on",
        "Masks On",
        "It reacts at -1, and its Troop Quality die is smaller.",
        {"reaction": -1, "quality": -1},
        unless="indoors",
    ),
    Mark(
        "reprieved",
        "On Notice",
        "It may be recalled as the next turn ends.",
        lasts="turn",
        becomes="on-notice",
    ),
    Mark("wildlife", "Local Wildlife", "Its Morale die is smaller.", {"morale": -1}),
    Mark("alert", "Noises Off", "It reacts at +1.", {"reaction": 1}),
    Mark("jumpy", "Noises Off", "It reacts at -1.", {"reaction": -1}),
    Mark(
        "cold-feet",
        "Cold Feet",
        "Its Morale and Confidence are lower.",
        {"morale": -1, "confidence": -1},
    ),
    Mark(
        "fire-in-the-belly",
        "Fire in the Belly",
        "Its Morale and Confidence are higher.",
        {"morale": 1, "confidence": 1},
    ),
)
