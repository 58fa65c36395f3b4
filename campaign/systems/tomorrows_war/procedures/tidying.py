"""Putting the table in order once an action is over."""

from campaign.systems.tomorrows_war import views, wording
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.procedures import (
    custody,
    irregulars,
    swarming,
    tempers,
    wrecking,
)


def tidy(play: Play) -> None:
    """Take off the dead and the broken, and see to hulls and animals that have no one left."""
    battle = play.state
    for unit in battle.on_table:
        if unit.hull and not any(figure.fled for figure in unit.figures):
            wrecking.crew_lost(play, unit, battle.front(unit.side))
    tempers.review(play)
    for unit in battle.present:
        custody.bury(battle, unit)
        if unit.clings_to and not (
            unit.fighters and battle.able(unit.clings_to) and unit.turn.setback is None
        ):
            swarming.let_go(battle, unit)
        if unit.fighters and all(figure.role == "animal" for figure in unit.fighters):
            play.tell(
                "shrink",
                f"With no handler, {wording.are(unit.fighters)} gone.",
                to=views.audience(battle, unit),
                unit=unit.id,
            )
            custody.send_off(battle, unit, unit.fighters, "fled")
    irregulars.clear_away(play)
