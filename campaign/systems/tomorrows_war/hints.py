"""What the first scenario teaches as it goes."""

from campaign.kit.hints import STANDING_IN
from campaign.referee.hints import Hint

#: The rare things come first, since a common one that is crowded out soon has another chance.
HINTS = (
    Hint(
        "initiative",
        "initiative",
        "Every die wants a 4 or better, shown in bold. More of those wins the initiative, and "
        "that side acts first.",
        "initiative",
    ),
    Hint(
        "activation",
        "initiative",
        'Each unit acts once a turn. It can move 6" and fire, in either order. Try to end in '
        "cover.",
        "activation",
    ),
    Hint(
        "sealing",
        "initiative",
        "By post, the side with the initiative plans in secret, then chooses Seal the turn. The "
        "other is pinged to play it out.",
        paces=("post",),
    ),
    Hint(
        "assault",
        "charge",
        "A charger must pass a check to go in. The defender may fire or flee, and then they fight "
        "until one is wiped out or gives up.",
        "close assault",
    ),
    Hint(
        "overwatch",
        "overwatch",
        "A unit on Overwatch gives up its activation, to try to fire first at each enemy that it "
        "sees react.",
        "overwatch",
    ),
    Hint(
        "pull-back",
        "morale",
        "Pinned twice in a turn, a unit Pulls Back. It can only return fire until the next turn "
        "is over.",
        "pull back",
        terms=("Pull Back",),
    ),
    Hint(
        "wiped-out",
        "fire",
        "Wiped out means all down, not all dead. Move a friend up beside them, and they get first "
        "aid.",
        "wiped out",
        terms=("wiped out",),
    ),
    Hint(
        "pinned",
        "morale",
        "A Pinned unit makes for cover and rolls smaller dice until the turn ends.",
        "pinned",
        terms=("Pinned",),
    ),
    Hint(
        "reaction",
        "action",
        "Each enemy that can see a unit act may react, by firing, moving or charging. Stay unseen "
        "and no one can.",
        "reactions",
    ),
    Hint(
        "rapid-move",
        "action",
        'A run of up to 12" is a Rapid move: -1 in Reaction Tests, a die fewer to fire with, and a '
        "die more against you.",
        "rapid move",
        terms=(" runs ",),
    ),
    Hint(
        "end-phase",
        "action",
        "In the End Phase, the side without the initiative moves and fires with each unit that did "
        "not react.",
        "end phase",
        terms=("End Phase",),
    ),
    Hint(
        "reaction-test",
        "test",
        "A Reaction Test settles who goes first. The side without the initiative needs a 4 or more "
        "that beats the other die.",
        "reaction test",
    ),
    Hint(
        "firepower",
        "fire",
        "Each Firepower die of 4 or more is a hit, unless a Defense die at least as high cancels "
        "it.",
        "fire",
    ),
    Hint(
        "casualties",
        "fire",
        "A figure who is down is out of the fight until first aid, as the next turn opens.",
        "casualties",
        terms=(" down",),
    ),
    Hint(
        "morale",
        "morale",
        "For Morale, each figure on his feet rolls a die. The unit stands only if more than half "
        "are 4 or more.",
        "morale",
    ),
    Hint(
        "first-aid",
        "first-aid",
        "First aid is a D6 each: 1 is dead, 2 or 3 is out of the fight, and 4 or more fights on. A "
        "medic betters the odds.",
        "first aid",
    ),
    Hint(
        "cover",
        "fire",
        "Solid Cover, such as a wall or a wood, adds a Defense die. In Cover is one more, for "
        "keeping still.",
        "cover",
        terms=(" Cover",),
    ),
    Hint(
        "optimum-range",
        "fire",
        'Optimum Range adds a Firepower die up close: within 8" for troops who roll D8.',
        "optimum range",
        terms=("Optimum Range",),
    ),
    Hint(
        "exposed",
        "fire",
        'A unit more than 2" from any cover is Exposed, and fire at it gains a die.',
        "exposed",
        terms=("Exposed",),
    ),
    Hint(
        "earlier-fire",
        "fire",
        "A unit can fire back again and again, but each volley leaves it a die weaker for the "
        "turn.",
        "earlier fire",
        terms=("earlier fire",),
    ),
    Hint(
        "points",
        "points",
        "Points decide the battle. It takes a lead of 5 after the last turn to win.",
        "victory points",
    ),
    STANDING_IN,
)
