"""Beginning a campaign, reading its log, and taking it out and bringing it back as files."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import cast

from bot.services.lobby import Lobby, Opening
from bot.services.sitting import Caller, Sitting, sit
from bot.store.database import Database
from bot.store.revisions import Cause
from campaign import names, registry
from campaign.referee import typed
from campaign.referee.menu import Draft, Page, by_default
from campaign.referee.sheet import Sheet
from campaign.referee.terms import Terms
from campaign.referee.typed import Suggestion
from campaign.refusal import Refused
from campaign.text import quoted, tidy

LONGEST_NAME, LONGEST_SETTING = 32, 300


@dataclass(frozen=True)
class Leaf:
    """One page of a campaign's log, with the choices that lead to the others."""

    game: int
    page: Page[Sheet]

    @property
    def sheet(self) -> Sheet:
        return cast(Sheet, self.page.order)


class Campaigning:
    """A campaign's turns are played through `Orders`, as a battle's are."""

    def __init__(self, db: Database, lobby: Lobby) -> None:
        self._db = db
        self._lobby = lobby

    async def new(self, caller: Caller, terms: Terms, opening: Opening) -> str:
        """Begin a campaign, with both forces ready."""
        name, setting = tidy(terms.name), tidy(terms.setting)
        if (name and not names.fold(name)) or len(name) > LONGEST_NAME:
            fix = f"Type up to {LONGEST_NAME} letters or digits."
            raise Refused(f"{quoted(name)} will not do as a campaign's name.", fix)
        terms = replace(
            terms, name=name, setting=setting[:LONGEST_SETTING], salt=self._lobby.salt()
        )
        return await self._lobby.open(caller, registry.new_campaign(terms), opening)

    async def take_file(self, caller: Caller, file: bytes, opening: Opening) -> str:
        """Go on here with an exported campaign, or give the caller's platoon a roster."""
        if restored := registry.restore_campaign(file):
            return await self._lobby.open(caller, restored, opening)
        async with self._db.writing() as db:
            sitting = await sit(db, replace(caller, kind="campaign", side=opening.side))
            events = sitting.referee.take_roster(sitting.require_player(), file, sitting.chance)
            await sitting.save(db, events, Cause("setting", sitting.side))
        return events[0].text

    async def export(self, caller: Caller) -> Mapping[str, bytes]:
        """Return the campaign's files, by name. They hold nothing that is secret."""
        return (await self._sit(caller)).referee.export()

    async def sides(self, caller: Caller) -> tuple[str, ...]:
        return tuple((await self._sit(caller)).sides)

    async def leaf(self, caller: Caller, given: Draft) -> Leaf:
        """Return a page of the log. Someone who plays both sides reads it as the side named."""
        sitting, draft = await self._sit(caller), dict(given)
        eyes = sitting.side
        if "side" in draft:
            side = sitting.find_side(draft.pop("side"))
            eyes = side if side in sitting.game.sides_of(caller.user) else eyes
            first = sitting.referee.view(eyes).menu("log").page(draft, choose=by_default)
            draft |= {"side": str(side)} if first.answers[-1].field.key == "side" else {}
        page = sitting.referee.view(eyes).menu("log").page(draft, choose=by_default)
        return Leaf(sitting.game.id, page)

    async def suggest(self, caller: Caller, given: Draft, key: str, text: str) -> list[Suggestion]:
        """Return the ways to finish naming a page of the log."""
        log = (await self._sit(caller)).view.menu("log")
        pages = {"soldier": "soldier", "turn": "history", "side": "force"}
        return typed.suggest_for(log.page, {"page": pages[key]} if key in pages else {}, key, text)

    async def _sit(self, caller: Caller) -> Sitting:
        async with self._db.reading() as db:
            return await sit(db, replace(caller, kind="campaign"))
