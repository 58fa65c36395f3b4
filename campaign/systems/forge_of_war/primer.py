"""What a player needs to know, for the help command."""

from campaign.text import strong

PRIMER = {
    "The turn": f"""\
Every roll is a D10, and {strong("low is good")}. The side with the initiative picks a unit, gives \
it two actions, and rolls its {strong("Command Value")} (CV) or less. It goes on picking units \
until a roll fails, and then the enemy takes over. The turn ends when all have been tried.
So try your surest units first. Cover and the Force Commander help, and a 10 always fails.""",
    "Moving and firing": f"""\
Infantry move 6" an action, at half speed in woods and buildings unless they push through.
Each die hits on the unit's {strong("Shooting Value")} (SV) or less, lowered by the target's \
cover and by any armour (AV) that the Weapon Value (WV) does not cancel. Moving and long range \
cost more, and rifles reach only 12" on the move.
A unit that got into cover unseen is {strong("Concealed")}, and cannot be fired at until it fires.
Move in the open within 12" of an enemy, and it may {strong("react")}.""",
    "D-markers": f"""\
You take each hit as a loss or as a {strong("D-marker")}. A marker saves a life, but lowers all \
of the unit's rolls by one. Better troops can carry more.
A unit can {strong("rally")} in place of acting, to shed them.
At a third of its strength, a unit that fails to activate {strong("withdraws")}.""",
    "Close combat": f"""\
A {strong("charge")} is up to two moves, and a round is fought at once, by Fighting Value (FV). \
Defenders in cover strike first, unless the attackers have grenades. After that, each unit's \
activation brings another round with no roll, until one side is gone or {strong("disengages")}.""",
    "Vehicles": f"""\
Armour is thickest at the front. The further under its number a hit is rolled, the worse it is: \
{strong("light")} damage is a marker, {strong("moderate")} costs a weapon or the engine, and 4 \
under destroys. Passengers of a stricken transport must test to {strong("bail out")}.""",
}
