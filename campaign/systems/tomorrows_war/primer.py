"""What a player needs to know, for the help command."""

from campaign.text import strong

PRIMER = {
    "The turn": f"""\
Each turn one side wins the {strong("initiative")} and activates its units, one at a time. \
Enemies that see a unit act may {strong("react")}: fire, move or charge. A Reaction Test settles \
who goes first. A unit that loses one may then only return fire.
Before activating anyone, the side with the initiative may put units on {strong("Overwatch")}, to \
fire first at those that react.
In the {strong("End Phase")}, the other side's units that did not react may move and fire.
Every roll wants a 4 or better. Better troops roll bigger dice, from D6 to D12.""",
    "Moving and firing": f"""\
A unit moves 6", or runs 12" at a price: it tests at -1, fires a die fewer and is easier to hit. \
It cannot run into or out of buildings, water or thick cover.
{strong("Firepower")} is a die a figure, plus support weapons, plus one within Optimum Range (8" \
for D8 troops) and one if the target is Exposed, more than 2" from any cover. Each volley in a \
turn costs a die from the next.
{strong("Defense")} is a die a figure, plus armour and cover, plus one for a unit that is keeping \
still. Each Firepower success that no Defense die equals or beats is a hit.
A {strong("charge")} ends in a melee, which lasts until one side is wiped out or gives up.""",
    "Casualties and morale": f"""\
A figure that is hit is {strong("down")} until first aid, at the start of the next turn, shows \
whether he is dead, wounded or only winded. A unit with everyone down needs a friend beside it.
A unit with wounded must pass a check to run. It can send them back, escort them to its own edge \
or an aid post, or abandon them. Prisoners and civilians cost a die and forbid running.
Casualties call for a Morale Check. A unit that fails is {strong("Pinned")}: it makes for cover \
and rolls smaller dice. Pinned twice, it {strong("Pulls Back")} and loses its next turn.""",
    "Hiding": f"""\
A {strong("hidden")} unit is not on the enemy's board at all. It shows itself by moving or firing, \
and an enemy within Optimum Range may spot it. The referee rolls for that in secret.
It can {strong("ambush")} within twice its Optimum Range, and fires first if it passes a check. \
Asking you would give it away, so it follows its ambush order unless you are being asked anyway. \
Change the order with the Hold action.
{strong("Stealthy")} units stay hidden as they move.""",
    "Insurgents": f"""\
{strong("Irregulars")} never take the initiative from Regulars, get one reaction and one volley a \
turn, and must pass a check to act unless they have a leader or their Control unit is within 6".
One that fails a Morale Check is {strong("Shaken")}: its Morale die shrinks for good, and next \
turn it cannot attack. Below D6 it breaks. In some forces, every 1 rolled is a deserter.
From turn 2, bands come on at {strong("Hot Spots")} if a D6 is no more than the Insurgency Level. \
Regulars shut one by standing at it for a whole turn.
{strong("Mobs")} drift toward gunfire and block Regulars' fire. Regulars can disperse them, and an \
Irregular leader can steer or arm them.
{strong("Combat Stress")} builds under fire and taunts. Each failed test costs a Firepower die.""",
    "Vehicles": f"""\
A vehicle drives 10", or races 20". Its armour is best at the front, so mind which way it \
{strong("faces")}. Rifles cannot harm an armoured one: that takes a weapon with an AT rating, or a \
charge. Each hit that the armour does not match makes the damage roll worse.
It fires its main gun and one other weapon. After damage, its crew may {strong("bail out")}.
A vehicle that has not moved can {strong("unload")} at no cost, and its passengers can then be \
activated. Those who board it use their activation.""",
    "Support": f"""\
A unit with a leader can {strong("call for")} any artillery that its side has, on an enemy in its \
sight. It takes a check, and the salvo falls at once on everyone in its radius. Aircraft need an \
Air Controller, usually come next turn, and must get past the air defences.
On a {strong("Grid")}, what one unit sees all can see, and calls are easier. If it is jammed, \
ordinary troops are Pinned for a turn.""",
    "Winning": f"""\
Objectives earn Victory Points. After the last turn, a lead of 5 is a {strong("marginal")} \
victory, 10 {strong("decisive")} and 15 {strong("total")}. Anything less is a draw.
A side with no one left to fight loses at once.""",
}
