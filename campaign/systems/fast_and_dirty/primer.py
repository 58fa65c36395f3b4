"""What a player needs to know, for the help command."""

from campaign.text import strong

PRIMER = {
    "The turn": f"""\
Every die is a D6, and high is good. The sides take turns to activate {strong("one unit")}, until \
all have acted. A unit can move and fire, assault, or {strong("Move Out")} at double speed.
By post you both plan the whole turn, in order, and the referee takes one order from each in turn. \
A unit whose order has gone stale goes as far as it can, and fires at the next best target.""",
    "Firing": f"""\
A squad makes one roll for {strong("Fire Effect")}: the better of two dice, plus its weapons and \
its Quality, less for range. A hit costs 3 points in the open, 4 in soft cover and 5 in hard. Each \
hit is then a roll of Damage against armour.
Poor troops must fire at the nearest enemies that they can see.""",
    "Under Fire": f"""\
Any fire, even a miss, leaves its target {strong("Under Fire")} until it has next acted. It then \
fires at -3 and moves 2" less. So shoot first at the units that have yet to act.""",
    "Morale": f"""\
Once its losses reach its Resolve, a unit is {strong("broken")}. Before each order it rolls three \
dice against its Quality. With two successes it obeys, with one it falls back, and with none it \
routs.""",
    "Assaults": f"""\
A charge reaches 10". The defender gets a free shot, and then numbers and Quality count for most. \
Both sides take losses, and the loser falls back. Double the enemy's score, and it is \
{strong("overrun")}.""",
    "Vehicles": f"""\
Only {strong("anti-tank")} weapons harm a vehicle, and its armour is thinner at the side and rear. \
Most hits that get through knock it out. To get troops out, give the order to their transport.""",
}
