"""First Aid Checks."""

from collections.abc import Mapping, Sequence

from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Figure, Unit, Wound
from campaign.systems.tomorrows_war.procedures import abilities, custody, hindrances
from campaign.systems.tomorrows_war.rules import casualties
from campaign.systems.tomorrows_war.rules.checks import quality_check
from campaign.text import strong

_RESULTS = {
    "dead": strong("dead"),
    "serious": strong("seriously wounded"),
    "light": "lightly wounded",
    "none": "unhurt",
}
_CAUSES: Mapping[str | None, str] = {"flame": ", for burns", "fall": ", after -1 for the fall"}


def treat(
    play: Play, unit: Unit, *, advanced: bool, only: Sequence[Figure] | None = None
) -> list[Figure]:
    """Roll for everyone in a unit who is down, and remove the dead. Return who got worse."""
    usual = casualties.ADVANCED if advanced else casualties.STANDARD
    patients = [f for f in unit.figures if f.down and (only is None or f in only)]
    before = {figure.id: figure.wound for figure in patients}
    tempted = patients and unit.fighters and marks.has(unit, "cannibal")
    if tempted and not hindrances.passes(play, unit, "spares its fallen", "eats its fallen"):
        lines = [_dies(figure, "eaten") for figure in patients]
    else:
        lines = [_examine(play, unit, figure, usual) for figure in patients]
    text = f"{'Advanced first aid' if advanced else 'First aid'} for {unit.label}"
    play.tell("first-aid", f"{text}: {'; '.join(lines)}.", unit=unit.id)
    custody.pass_on_weapons(unit)
    pass_on_command(play, unit)
    custody.send_off(play.state, unit, [f for f in patients if f.wound == "dead"], "dead")
    return [figure for figure in patients if figure.wound != before[figure.id]]


def _examine(play: Play, unit: Unit, figure: Figure, usual: Sequence[Wound]) -> str:
    """Roll for each of a figure's hits, and say how he is. In bad air, his suit comes first."""
    cause = figure.hurt_by
    if cause == "death":
        return _dies(figure, "killed outright")
    suit = quality_check(unit, play.dice()) if marks.has(unit, "bad-air") else None
    if suit and not suit.passed:
        return _dies(figure, f"his suit fails, {suit}")
    table, fall = casualties.BURNS if cause == "flame" else usual, cause == "fall"
    rolls = [max(1, play.dice().roll(6) - fall) for _ in range(figure.down)]
    before, note = figure.wound, _CAUSES.get(cause, "")
    fatal = figure.side == unit.side and table[min(rolls) - 1] == "dead"
    if fatal and abilities.uses(play, unit, "hard"):
        rolls[rolls.index(min(rolls))] = max(1, play.dice().roll(6) - fall)
        note += ", re-rolled as they are Hard"
    for roll in rolls:
        figure.wound = casualties.worse(figure.wound, table[roll - 1])
    figure.down, figure.hurt_by = 0, None
    note += f"; his suit holds, {suit}" if suit else ""
    result = "no worse" if figure.wound == before != "none" else _RESULTS[figure.wound]
    return f"{wording.among(unit, figure)} is {result} ({', '.join(map(str, rolls))}{note})"


def _dies(figure: Figure, how: str) -> str:
    figure.wound, figure.down, figure.hurt_by = "dead", 0, None
    return f"{figure.name} is {_RESULTS['dead']} ({how})"


def pass_on_command(play: Play, unit: Unit) -> None:
    """Have the next in rank take over from a leader who will not fight again."""
    lost = max(unit.soldiers, key=lambda figure: figure.command, default=None)
    heir = unit.leader or next((f for f in unit.fighters if f.role != "animal"), None)
    if lost and heir and not (lost.fights or unit.irregular) and lost.command > heir.command:
        heir.command, lost.command = lost.command, 0
        play.tell("command", f"{heir.name} takes over from {lost.name}.", brief="", unit=unit.id)


def take_stock(play: Play, unit: Unit, hurt: Sequence[Figure]) -> None:
    """Settle whether a unit can act this turn, after what first aid has shown."""
    wounds = {figure.wound for figure in hurt if not figure.dependent}
    if not unit.fighters or unit.vehicle:
        return
    if "serious" in wounds:
        unit.turn.tending = True
        play.tell("tending", f"{unit.label} tends its wounded, and may only react this turn.")
    elif "dead" in wounds:
        roll = quality_check(unit, play.dice())
        unit.turn.tending = not roll.passed
        result = "carries on" if roll.passed else "is shocked, and may only react this turn"
        text = f"{unit.label} {result}: Quality Check {roll}."
        play.tell("tending", text, brief="" if roll.passed else text)
