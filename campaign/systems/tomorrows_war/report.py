"""The report after a battle."""

from collections.abc import Iterator

from campaign.kit.victory import itemised
from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Figure
from campaign.systems.tomorrows_war.rules import assessment, victory
from campaign.text import counted, strong

_LOSSES = {
    "dead": "Killed",
    "serious": "Seriously wounded",
    "light": "Lightly wounded",
    "captured": "Captured",
}
_MOST_NAMES = 12


def report(battle: Battle) -> Iterator[str]:
    """Yield each side's score, its luck, and its losses by name."""
    for index, side in enumerate(battle.sides):
        result = battle.debriefing
        items = assessment.ledger(result, index) if result else victory.ledger(battle, index)
        yield itemised(side.name, items)
        if result and side.mission:
            verdict = "achieved" if result.sides[index].achieved else "not achieved"
            yield f"Its mission was {strong(side.mission.brief.title)}: {verdict}."
        yield f"Scored {counted(side.hits, 'hit')}, where {side.expected_hits:.1f} were expected."
        fates: list[tuple[Figure, str]] = victory.fates(battle, index)
        for fate, heading in _LOSSES.items():
            if figures := [figure for figure, met in fates if met == fate]:
                many = len(figures) > _MOST_NAMES
                yield f"{heading}: {len(figures) if many else wording.named(figures)}."
