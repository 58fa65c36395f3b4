"""What a player needs to know, for the help command."""

from collections.abc import Mapping

from campaign.text import strong

PRIMER: Mapping[str, str] = {
    "The turn": f"""\
Each side rolls a D10 for the {strong("initiative")}. The winner moves all its units, and then the \
loser does. They shoot in the same order, and then units in contact fight.
By post, the winner gives each unit a move and a target and seals the turn. The loser plays it out.
Rolls want a number or more on a D10. A 1 always fails and a 10 always succeeds.""",
    "Moving and shooting": f"""\
Infantry move 4" and shoot, or 8" and do not. Difficult ground counts double. A unit that stays \
still {strong("aims")}, and hits 1 more easily; or it can go on {strong("overwatch")}.
Each hit needs an {strong("armor save")}, which cover makes easier and AP harder.
Moving into contact is a {strong("charge")}. Each unit rolls a D10 and adds its Fight, and the \
loser saves once for each point that it lost by. Numbers give extra dice to pick from.""",
    "Morale and heroes": f"""\
A unit that is shot at or fights rolls three dice against its Quality. With two successes it is \
{strong("shaken")}, with one {strong("pinned")} and with none {strong("suppressed")}. Under half \
strength it loses a success, and can {strong("break")} and flee.
Heroes spend {strong("Valor")} to shift dice, go first or rally, {strong("Grit")} on morale, and \
{strong("Luck")} on a second save. Points never come back.""",
    "Vehicles": f"""\
A vehicle drives 8" and shoots, or 16", and pays for sharp turns. A hit does damage if a D10 plus \
its AP beats the armor, which is thinner on the {strong("flank")}. Rough ground can bog it down.
Troops get in or out freely only if the vehicle keeps still.""",
}
