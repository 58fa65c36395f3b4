"""Asking which of a platoon's squads have whatever its player hands out."""

from collections.abc import Sequence

from campaign.referee.menu import Form, Option, Question
from campaign.systems.fast_and_dirty.raising.platoon import Squad
from campaign.text import listed


def ask_squads(
    form: Form, what: str, among: Sequence[Squad], count: int, *, exactly: bool = True
) -> list[Squad]:
    """Ask for so many squads, or for any number. The first so many are suggested."""
    if not (usual := among[:count]):
        return []
    question = _question(what, "Which squads?", "+".join(squad.name for squad in usual))
    least, most = (len(usual), len(usual)) if exactly else (1, None)
    chosen = form.several(question, _options(among), least, most)
    form.say(f"{question.title}: {listed(squad.name for squad in chosen)}.")
    return chosen


def ask_squad(form: Form, what: str, among: Sequence[Squad], turn: int) -> list[Squad]:
    """Ask for one squad, if any will do. They are suggested in turn."""
    if not among:
        return []
    question = _question(what, "Which squad?", among[turn % len(among)].name)
    chosen = form.one(question, _options(among))
    form.say(f"{question.title}: {chosen.name}.")
    return [chosen]


def key(name: str) -> str:
    """Return the key of a question or an option, given what it is about."""
    return name.lower().replace(" ", "-")


def _question(what: str, prompt: str, usual: str) -> Question:
    return Question(f"{key(what)}-for", what[0].upper() + what[1:], prompt, usual, preset=True)


def _options(squads: Sequence[Squad]) -> list[Option[Squad]]:
    return [Option(squad.name, squad.name, squad, str(squad)) for squad in squads]
