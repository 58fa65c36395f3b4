"""What a team learns in a campaign, and what wears it down."""

from campaign.systems.tomorrows_war.marks.mark import Mark

#: Each area's three ranks, the lowest first.
RANKS = {
    "firepower": (
        Mark("firepower-1", "Firepower 1", "Once a battle, re-rolls its lowest Firepower die."),
        Mark("firepower-2", "Firepower 2", 'Its Optimum Range is 2" longer.', {"optimum": 2}),
        Mark("firepower-3", "Firepower 3", "Attacks with a bigger die.", {"firepower-die": 1}),
    ),
    "defense": (
        Mark("defense-1", "Defense 1", "Once a battle, re-rolls its lowest Defense die."),
        Mark("defense-2", "Defense 2", "Once a battle, digs in: a Defense die until it moves."),
        Mark("defense-3", "Defense 3", "Defends with a bigger die.", {"defense-die": 1}),
    ),
    "reaction": (
        Mark("reaction-1", "Reaction 1", "Once a battle, re-rolls a Reaction Test."),
        Mark("reaction-2", "Reaction 2", "Nothing lowers its Reaction Tests."),
        Mark("reaction-3", "Reaction 3", "Reacts with a bigger die.", {"reaction-die": 1}),
    ),
}

#: By the roll of a D12.
SPECIAL = (
    Mark(
        "advanced-overwatch",
        "Advanced Overwatch",
        "On Overwatch, adds half its Firepower to that of a friend in sight.",
    ),
    Mark("get-some", "Get Some", "On winning a test, may trade a Defense die for a Firepower die."),
    Mark(
        "cover-fire",
        "Cover Fire",
        "On winning a test, may trade a Firepower die for a Defense die.",
    ),
    Mark("babysitters", "Babysitters", "Dependents cost it no Firepower.", {"dependents": 1}),
    Mark("alley-dogs", "Alley Dogs", "Is In Cover straight after a Tactical move."),
    Mark(
        "fearsome",
        "Fearsome",
        "Irregulars shrink from it on a 1 or 2, and its charges halve defensive fire.",
    ),
    Mark("cowboys", "Cowboys", "Splits its fire between one more target.", {"targets": 1}),
    Mark("shoot-and-scoot", "Shoot and Scoot", "Can fire and then run, unless it is burdened."),
    Mark("eyes-on-the-prize", "Eyes on the Prize", 'No enemy may arrive within 6" of it.'),
    Mark("bushmasters", "Bushmasters", 'Moves 3" after everyone has deployed.'),
    Mark("hard", "Hard", "Once a battle, re-rolls a First Aid Check."),
    Mark("point-man", "Ace Point Man", 'Spots from 2" farther off, and is harder to ambush.'),
)

#: By the roll of a D6.
LEADERSHIP = (
    Mark("able-and-willing", "Able and Willing", "Re-rolls the first Morale Check that it fails."),
    Mark("plan-b", "Plan B", "Starts with a Fog of War card, to play as any later turn begins."),
    Mark("misdirection", "Misdirection", "Half the time, takes the enemy's choice of Hot Spot."),
    Mark(
        "master-of-chaos",
        "Master of Chaos",
        "Sees the top two Fog of War cards, and may bury them.",
    ),
    Mark("command-die", "Situational Awareness", "Once a battle, adds a die to one roll."),
    Mark("snap-out", "Snap Out of It", "Once a battle, takes a check to shake off its fatigue."),
)

#: By the total of two Troop Quality dice: 2 or 3, then 4 or 5, and so on up to 12 or more.
FATIGUE = (
    Mark(
        "degraded-defense", "Degraded Defense", "One Defense die is smaller.", {"weak-defense": 1}
    ),
    Mark(
        "degraded-firepower",
        "Degraded Firepower",
        "One Firepower die is smaller.",
        {"weak-firepower": 1},
    ),
    Mark("degraded-morale", "Degraded Morale", "Its Morale die is smaller.", {"morale": -1}),
    Mark(
        "degraded-reactions",
        "Degraded Reactions",
        "Reacts with a smaller die.",
        {"reaction-die": -1},
    ),
    Mark("loss-of-edge", "Loss of Edge", "Its developments do nothing for it."),
    Mark("fatigued", "Fatigued", "Its Stress Level is one higher.", {"stress": 1}),
)
