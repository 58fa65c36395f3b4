"""Buildings being battered, holed, brought down and burned."""

from campaign.dice.pool import Pool, shown
from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import custody
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.rules import cover, movement, structures
from campaign.systems.tomorrows_war.rules.checks import TARGET
from campaign.table import grid, places
from campaign.table.terrain import Feature
from campaign.text import strong

#: The least roll of a D6 on which flame sets a building alight, unless it is fortified this well.
_KINDLES, _FIREPROOF = 4, 2
#: How far those who leave a burning building get from it.
_CLEAR_OF_IT = 4.0


def batter(play: Play, feature: Feature, attack: Pool, *, breach: bool = False) -> bool:
    """Roll a Destruction Test, or one for a breach. Return whether the walls give way."""
    battle, structure = play.state, structures.built(play.state, feature)
    if structure.strength == "exotic":
        play.tell("building", f"Nothing can mark {feature.name}.", fell=False)
        return False
    strength = structures.strength(structure, breach=breach)
    fired, held = attack.roll(play.dice()), strength.roll(play.dice())
    gives = structures.gives_way(fired, held)
    verdict = (
        f"{feature.name} {strong('is breached' if breach else 'collapses') if gives else 'stands'}."
    )
    text = f"Firepower {attack.explained()}: {shown(fired, TARGET)}\n"
    text += f"Structure {strength.explained()}: {shown(held, TARGET)} → {verdict}"
    play.tell(
        "building",
        text,
        brief=verdict,
        fell=gives,
        firepower=list(attack.sides),
        defense=list(strength.sides),
    )
    if not (gives or breach):
        battle.structures[feature.name] = structure.model_copy(
            update={"battered": structure.battered + 1}
        )
    return gives


def collapse(battle: Battle, feature: Feature) -> None:
    """Leave rubble where a building was."""
    rubble = feature.model_copy(update={"kind": "rubble", "height": 0})
    alight = structures.built(battle, feature).burning
    battle.resurvey(
        feature.name, rubble, cover=cover.SOLID, going="impassable" if alight else "slow"
    )


def open_up(battle: Battle, feature: Feature) -> None:
    """Let infantry through a wall that has been breached."""
    if structures.is_shut(battle, feature):
        battle.resurvey(feature.name, going="slow", vehicles="impassable")


def scorch(play: Play, unit: Unit) -> None:
    """Roll for the building that a unit is in, when it has been attacked with flame."""
    feature = structures.holding(play.state, unit)
    if feature is None or not structures.can_be_harmed(play.state, feature):
        return
    if structures.built(play.state, feature).fortified < _FIREPROOF:
        face = play.dice().roll(6)
        if face >= _KINDLES:
            set_alight(play, feature, f" (D6: {face})")
        else:
            play.tell("blaze", f"{feature.name} does not catch fire (D6: {face}).", brief="")


def set_alight(play: Play, feature: Feature, roll: str = "") -> None:
    """Close a building for good, and turn out whoever is in it, toward their own edge."""
    battle = play.state
    inside = structures.occupants(battle, feature)
    battle.structures[feature.name] = structures.built(battle, feature).model_copy(
        update={"burning": True}
    )
    battle.resurvey(feature.name, going="impassable")
    play.tell("blaze", f"{feature.name} {strong('is on fire')}{roll}.")
    for unit in inside:
        reveal(play, unit)
        start = unit.at
        homeward = grid.heading(start, grid.bearing(start, battle.front(1 - unit.side)), 1)
        safe = movement.free_ground(battle, unit) - feature.shape.buffer(_CLEAR_OF_IT)
        custody.stand(battle, unit, places.nearest(safe, homeward) or start)
        unit.turn.moved, unit.prone = True, False
        text = f"{unit.label} gets out to {places.describe(battle.table, unit.at)}."
        play.tell("move", text, arrows=wording.trail(unit, (start, unit.at)), unit=unit.id)
