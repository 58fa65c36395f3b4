"""Making contact with civilians, and what they do when their escort falls."""

from campaign.systems.tomorrows_war import views, wording
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.objectives import Contact
from campaign.systems.tomorrows_war.procedures import custody
from campaign.systems.tomorrows_war.rules import refuge, tallies, victory
from campaign.systems.tomorrows_war.this_turn import ThisTurn
from campaign.table import places
from campaign.text import strong


def make_contact(play: Play) -> None:
    """Note each civilian whom a side was sent to find, and is now with or next to."""
    battle = play.state
    for _, goal, side in victory.pursuits(battle):
        if not isinstance(goal, Contact):
            continue
        force = battle.sides[side]
        finders = [unit for unit in battle.fighting(side) if not unit.hidden]
        for unit in (unit for unit in battle.on_table if not unit.hidden):
            found = tallies.sought(battle, goal, side, unit)
            if found and (finder := next(filter(unit.touches, finders), None)):
                force.contacts += tuple(figure.id for figure in found)
                finder.achieved = True
                text = f"{finder.label} {strong('makes contact')} with {wording.named(found)}."
                play.tell("contact", text, unit=finder.id)


def run_for_cover(play: Play, escort: Unit) -> None:
    """Have those who will do so leave an escort that is wiped out, away from the nearest enemy."""
    battle = play.state
    runners = [
        figure
        for figure in escort.figures
        if figure.side == escort.side
        if "runs-for-cover" in figure.traits and not (figure.down or figure.wound == "serious")
    ]
    if not (runners and escort.wiped_out and custody.can_detach(battle, escort)) or escort.hidden:
        return
    unit = custody.detach(battle, escort, runners, runners[0].origin or runners[0].name)
    unit.turn, unit.marks, unit.traits, unit.control = ThisTurn(), (), (), None
    way = refuge.bolt(views.view(battle, None), unit)
    custody.stand(battle, unit, way[-1])
    verb = "runs" if unit.lone else "run"
    text = f"{wording.named(runners)} {verb} from {escort.label} to "
    text += f"{places.describe(battle.table, unit.at)}, as {strong(unit.label)}."
    play.tell("move", text, arrows=wording.trail(unit, way), unit=unit.id)
