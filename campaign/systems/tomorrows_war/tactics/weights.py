"""The computer's judgment. Worth is in Victory Points, so that unlike things can be compared."""

# Figures.

#: A unit's own figures count for this much more than the enemy's, as it needs them for its goals.
CAUTION = 1.15
#: A hit costs this much in lost fighting strength, with most of the battle still to come...
STRENGTH = 1.2
#: ...and this much on the last turn, when it can still break a unit's hold on its ground.
LAST_STRENGTH = 0.4
#: With this many turns left, strength has its full worth.
LONG_FIGHT = 3
#: A side with no one left loses outright, so its last few figures share this worth between them.
LAST_STAND = 4.0
#: Each hit on an escort puts this share of its civilians' points at risk.
ESCORT_AT_RISK = 0.12
#: Prisoners slow their guards and cost them a die.
GUARD_DUTY = 0.6
#: The share of the fallen who fight again, once someone gives them first aid.
RECOVERY = 0.5

# Goals.

#: Goals count for more than their points, since they are what the fighting is for.
DUTY = 1.2
#: What is left of a goal's worth for each move that it is away, so that nearer is always better.
PER_MOVE = 0.87
#: The chance that a unit loses any one turn's move, to fire or to its casualties.
HELD_UP = 0.3
#: The points of later turns count for less, as the ground may be lost by then.
TENURE = 0.6
#: A goal's worth to each further unit: a spare where it is safe, a help where it is fought over.
SPARE, HELP = 0.15, 0.5
#: The share of a site's points that a side expects while the enemy is there too.
CONTESTED = 0.5
#: The pull toward the enemy on a unit with nothing else to do.
HUNT = 2.0
#: The same for each figure of a unit that can only fight hand to hand.
BLOODLUST = 3.0
#: Swaying a mob or ending a mission now counts for this much more than being about to.
IN_HAND = 2.0

# Danger.

#: How much of the fire that could come at a unit does, as the enemy has other targets and tasks.
FOCUS = 0.8
#: How fast the chance of finishing an action falls with each hit expected on the way.
SHOCK = 0.4
#: The chance that a reaction wins its test, and so picks the worst point of a move.
CAUGHT, CAUGHT_BY_OVERWATCH = 0.4, 0.65
#: The chance that an enemy with no line of sight moves to get one, from within so many inches.
STALKED, STALKING_RANGE = 0.3, 18
#: Return fire counts for less than a chosen shot: it may come second, and with fewer dice.
RETURN_FIRE = 0.5
#: Next turn's fire counts for less than this turn's, as either unit may move first.
NEXT_TURN = 0.4
#: The hits to expect in the open from enemies in hiding, and from those that are merely far off.
LURKING, PRUDENCE = 0.35, 0.08
#: The further hits to expect from running past enemies in hiding.
HASTE = 0.5
#: The hits to expect from swimming or climbing.
MISHAP = 0.4
#: A move must gain this much, so that units do not fidget.
FIDGET = 0.05
#: An End Phase counts for less than a shot now: the unit may be Pinned before it comes.
END_PHASE = 0.7
#: The chance that a unit which is charged runs, and the same for outmatched Irregulars.
FLIGHT, BOLTS = 0.3, 0.85
#: A defender runs from a melee that it is less likely than this to win.
HOPELESS = 0.3

# Vehicles.

#: The loss of a hull counts as so many hits.
HULL = 3.0
#: The share of that which each kind of damage is, and any other kind.
CRIPPLED = {"main-gun-out": 0.6, "immobilized": 0.5, "weapons-damaged": 0.35}
DENTED = 0.2
#: The share of those aboard who are lost with a hull.
WITH_THE_HULL = 0.4
#: Each die of a hull's weapons is worth this share of a figure.
GUN_DIE = 0.4
#: A hull hunts another from so many inches.
STAND_OFF = 16
#: Passengers get out when they have no more than so many moves to walk...
LAST_LEG = 1.5
#: ...or when their vehicle halts within so many inches of the enemy, where no one gets in.
FRONT_LINE = 24
#: The rounds that infantry expect to fight on a vehicle's back.
ROUNDS = 1.5
#: A unit with no shot to spoil lays smoke if it expects so many hits.
WORTH_SMOKE = 0.3

# Support.

#: What the Morale Check for being under a blast is worth, in hits.
SHELL_SHOCK = 0.25
#: The chance that a target is still there when an aircraft comes, a turn later.
STAYS_PUT = 0.6
#: A caller's own fire counts for less, as it has a man on the radio.
ON_THE_RADIO = 0.7
#: The chance that a jammer which has found a way in wins the contest.
JAMS = 0.4
#: A building is sure to be in sight from so many inches.
POINT_BLANK = 5

# Hiding.

#: What an ambush yet to be sprung is worth at the start. It dwindles to nothing...
AMBUSH = 2.5
#: ...by this share of the way through the battle.
PATIENCE = 0.75
#: The share of the usual danger that is left to a unit which the enemy has not found.
UNSEEN = 0.15

# Irregulars and civilians.

#: An Irregular's share of a Regular's fighting strength.
RABBLE = 0.6
#: What a civilian who is hit costs the firer, besides any points.
CONSCIENCE = 2.0
#: The highest roll on which fire hits a mob near its line.
STRAYS_ON = 2
#: What it is worth to militia and their Control unit to be in touch.
SUPERVISION = 1.0
#: The figures in a band that comes on, or in a mob that takes up arms.
BAND = 5
#: The share of a mob's worth to an enemy leader that dispersing it is taken to deny him.
FORESTALLED = 0.4
#: What a taunt is worth, and the chance that a unit in earshot spends its turn on the mob.
TAUNT, HEEDED = 1.0, 0.4
#: Insurgents defend a Hot Spot from within so many inches, for this share of what it would cost.
PICKET_RANGE, PICKET = 5, 0.5
#: Each hit on a unit has this chance of driving it off the ground that it needs, or denies.
DISLODGED = 0.12
#: Bands merge up to this many fighters, past which they gain no dice.
FULL_BAND = 10

# Campaign battles.

#: A battle of variable length is planned as if it ended with this turn, or else the next.
LIKELY_END = 6
#: The first turn with which it may end, and about the chance that it goes on after each.
EARLIEST_END, GOES_ON = 5, 0.6
#: A mission counts for more than its points, since little else can win the battle.
ZEAL = 3.0
#: An Over Run counts for this much more again, as there is no safe way to make one.
DASH = 4.0
#: What each of a Regular side's soldiers costs it, by his fate.
LOSSES = {"light": 1, "serious": 1, "dead": 2, "captured": 3}
#: What each deed is worth to the side that can score it.
DEEDS = {"dispersed": 5, "swayed": 3, "civilian": 5}
#: The chance that the enemy's mission needs an objective in its own half, or in the far one.
NEEDS_NEAR, NEEDS_FAR = 0.2, 0.15
#: The share of a raid's points that goes to the unit which waits by the way out.
GETAWAY = 0.5

# Effort, which bounds the time that a decision takes in a large battle.

#: A force of up to so many units weighs them all for each activation. A larger one weighs a few.
SMALL_FORCE, A_FEW = 5, 2
#: The nearest enemies that a unit takes into account.
MOST_ENEMIES = 6
#: The nearest of those that it thinks of charging.
MOST_CHARGES = 4
#: The nearest helpless units that it thinks of going to.
MOST_ERRANDS = 4
#: The most promising squares that are tried for a route, and the routes that are compared.
MOST_TRIES, MOST_ROUTES = 12, 3
#: The farthest that a move is looked for, in inches.
FARTHEST = 20
#: The places to slip away to that are compared.
MOST_BOLTHOLES = 2

#: What an objective that wins the battle outright is worth, as points.
OUTRIGHT = 20
