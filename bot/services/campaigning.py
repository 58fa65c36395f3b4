"""Beginning a campaign, reading its log, and taking it out and bringing it back as files."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import cast

from bot.services.lobby import Lobby, Opening
from bot.services.sitting import Caller, Sitting, sit
from bot.store import games
from bot.store.database import Database
from bot.store.revisions import Cause
from campaign import names, registry
from campaign.referee import typed
from campaign.referee.menu import Draft, Page, by_default
from campaign.referee.sheet import Sheet
from campaign.referee.terms import Terms
from campaign.referee.typed import Suggestion
from campaign.referee.view import View
from campaign.refusal import Refused
from campaign.text import quoted, tidy

LONGEST_NAME, LONGEST_SETTING = 32, 300
#: The fields of the pages that are about one side.
_OF_A_SIDE = ("side", "soldier")


@dataclass(frozen=True)
class Leaf:
    """One page of a campaign's log, with the choices that lead to the others."""

    game: int
    page: Page[Sheet]
    #: The side that it is read as, by someone who plays both.
    eyes: int | None = None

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

    async def take_file(
        self, caller: Caller, file: bytes, opening: Opening, *, wholesale: bool = False
    ) -> str:
        """Go on here with an exported campaign, or give the caller's platoon a roster."""
        if restored := registry.restore_campaign(file):
            return await self._lobby.open(caller, restored, opening)
        async with self._db.writing() as db:
            sitting = await sit(db, replace(caller, kind="campaign", side=opening.side))
            side = sitting.require_player()
            events = sitting.referee.take_roster(side, file, sitting.chance, wholesale=wholesale)
            await sitting.save(db, events, Cause("setting", sitting.side))
        return events[0].text

    async def export(self, caller: Caller) -> Mapping[str, bytes]:
        """Return the campaign's files, by name. They hold nothing that is secret."""
        return (await self._sit(caller)).referee.export()

    async def saved(self, caller: Caller) -> View | None:
        """Return the channel's newest campaign, if it has had one."""
        async with self._db.reading() as db:
            game = await games.in_channel(db, caller.channel, "campaign")
            return (await sit(db, replace(caller, game=game.id))).view if game else None

    async def sides(self, caller: Caller) -> tuple[str, ...]:
        return tuple((await self._sit(caller)).sides)

    async def leaf(self, caller: Caller, given: Draft, eyes: str | None = None) -> Leaf:
        """Return a page of the log. Someone who plays both sides reads it as the side named."""
        sitting, draft = await self._sit(replace(caller, side=eyes)), dict(given)
        side, own = sitting.side, sitting.game.sides_of(caller.user)
        if "side" in draft:
            named = sitting.find_side(draft.pop("side"))
            side = named if named in own else side
            first = sitting.referee.view(side).menu("log").page(draft, choose=by_default)
            draft |= {"side": str(named)} if first.answers[-1].field.key in _OF_A_SIDE else {}
        page = sitting.referee.view(side).menu("log").page(draft, choose=by_default)
        return Leaf(sitting.game.id, page, side if len(own) > 1 else None)

    async def suggest(self, caller: Caller, given: Draft, key: str, text: str) -> list[Suggestion]:
        """Return the ways to finish naming a page of the log."""
        log = (await self._sit(caller)).view.menu("log")
        pages = {"soldier": "soldier", "turn": "history", "side": "force"}
        return typed.suggest_for(log.page, {"page": pages[key]} if key in pages else {}, key, text)

    async def _sit(self, caller: Caller) -> Sitting:
        async with self._db.reading() as db:
            return await sit(db, replace(caller, kind="campaign"))
