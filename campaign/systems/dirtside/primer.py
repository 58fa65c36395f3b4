"""What a player needs to know, for the help command."""

from campaign.text import strong

PRIMER = {
    "The turn": f"""\
The sides take turns to activate one {strong("platoon")}. It moves and takes one combat action, in \
either order. The side with fewer units says who starts.
One order serves the whole platoon: it keeps its formation and shares out its fire. To place a \
single tank or pick a single shot, change Formation or Shots before you confirm.
By post, both sides list their activations and seal them, and the referee plays them in turn.""",
    "Objectives": f"""\
The {strong("markers")} lie face down, and are worth 1 to 3 points. Move over one to take it and \
learn its value. It stays yours until the enemy does the same.
The higher total wins when time is up, or when a side that holds enough of them declares the end. \
A counter with a ? is a {strong("hidden marker")}: a unit or a dummy, until you get it in sight.""",
    "Guns and missiles": f"""\
The firer's die must beat the target's best. Yours grows with fire control and short range, and \
shrinks after over half a move. Theirs grows as the target gets smaller, and cover adds a second.
A hit draws {strong("chits")}, one for each class of the weapon. R2 is a red 2, and only some \
colours count. Equal the armour to damage, and beat it to kill. M immobilises, T and F put the \
target's or the firer's systems down, and BOOM is what it sounds like.
Missiles ignore range and cover, but must get past ADS, ECM and PDS.""",
    "Opportunity fire": f"""\
A unit that has not been activated can spend its activation firing on an enemy that moves in its \
sight. By post, give it the order {strong("Keep watch")}, or no order at all.
/stance says whether it fires at the first chance or the last, or even at the cost of its order.""",
    "Infantry": f"""\
Teams on foot share one token, with a pip for each. Getting in or out of carriers takes half a move.
Rifles roll once for effect, and then draw chits with no roll to hit. Rockets reach 4".
A {strong("close assault")} takes a test and gives a double move. It is how to clear a wood, a \
town or an objective.""",
    "Nerve": f"""\
A test must roll over leadership plus the threat. Casualties cost {strong("confidence")}: Shaken \
infantry hang back, Broken units make for cover, and Routed ones run.
A unit {strong("Under Fire")} must pass a test to move. Green troops may panic when first attacked.
Keep your command unit alive. It lets others rally, and losing it shakes them all.""",
}
