"""The rules as Sitrep referees them. After editing a page here, run `make docs`."""

from collections.abc import Iterator
from functools import cache
from importlib import resources

from campaign.referee.manual import Definition, Manual, read_page
from campaign.systems.tomorrows_war.fog.deck import CARDS
from campaign.systems.tomorrows_war.manual.catalogue import catalogue
from campaign.systems.tomorrows_war.marks import MARKS
from campaign.systems.tomorrows_war.missions import BRIEFS

_FILES = (
    "battles.toml",
    "asymmetric.toml",
    "vehicles.toml",
    "special-troops.toml",
    "support.toml",
    "cards-and-perks.toml",
    "campaigns.toml",
)


@cache
def manual() -> Manual:
    """Return the rules."""
    folder, where, known = resources.files(__name__), __name__.replace(".", "/"), dict(_defined())
    pages = (
        read_page((folder / file).read_text(encoding="utf-8"), f"{where}/{file}", known)
        for file in _FILES
    )
    return Manual("Tomorrow's War", tuple(pages), {"catalogue.md": catalogue()})


def _defined() -> Iterator[tuple[str, Definition]]:
    """Yield what the cards, marks and missions say of themselves."""
    for card in CARDS.values():
        text = f"Held. {card.text}" if card.held else card.text
        yield f"card {card.id}", Definition(card.title, text, {"Copies": str(card.copies)})
    for mark in MARKS.values():
        yield f"mark {mark.id}", Definition(mark.name, mark.text)
    for roll, (kind, brief) in enumerate(BRIEFS.items(), 1):
        text = f"{brief.deployment} {brief.aim}"
        yield f"mission {kind}", Definition(brief.title, text, {"Mission roll": str(roll)})
