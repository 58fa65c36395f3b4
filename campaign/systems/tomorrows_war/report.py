"""The report after a battle."""

from collections.abc import Iterator

from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Figure
from campaign.systems.tomorrows_war.rules import victory
from campaign.text import counted, strong

_LOSSES = {
    "dead": "Killed",
    "serious": "Seriously wounded",
    "light": "Lightly wounded",
    "captured": "Captured",
}


def report(battle: Battle) -> Iterator[str]:
    """Yield each side's score, its luck, and its losses by name."""
    for index, side in enumerate(battle.sides):
        items = "; ".join(f"{why}: {n}" for why, n in victory.ledger(battle, index).items())
        score = f"{strong(side.name)}: {counted(side.score, 'point')}"
        yield f"{score} ({items})." if items else f"{score}."
        yield f"Scored {counted(side.hits, 'hit')}, where {side.expected_hits:.1f} were expected."
        fates: list[tuple[Figure, str]] = victory.fates(battle, index)
        for fate, heading in _LOSSES.items():
            if figures := [figure for figure, met in fates if met == fate]:
                yield f"{heading}: {wording.named(figures)}."
