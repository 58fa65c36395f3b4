"""A battle as a file that players can keep, and bring to another channel or server."""

import json
from typing import Any, Literal

from pydantic import JsonValue, ValidationError

from bot.services import narration, verifying
from bot.services.sitting import Caller, sit
from bot.services.worker import Worker
from bot.store import games, history, outbox, revisions, seeds
from bot.store.database import Database
from bot.store.revisions import Cause
from campaign import registry
from campaign.dice.record import DiceRecord
from campaign.dice.stream import Draw
from campaign.model import Frozen
from campaign.referee.event import Event
from campaign.referee.reading.decoding import decoded
from campaign.refusal import Refused
from campaign.text import plain, strong, tidy

FORMAT, LARGEST_FILE = 1, 10_000_000

_USE_AN_EXPORT = "Use the battle.json that /battle export gives once a battle is over."
#: No scenario gives a table more inches a side, features, corners or tokens.
_LARGEST_SCENE = (144, 500, 10_000, 1000)


class Archive(Frozen):
    """What battle.json holds."""

    sitrep: Literal["battle"]
    format: int
    #: Its last snapshot, which has a format of its own.
    game: dict[str, JsonValue]
    events: list[Event]
    dice: DiceRecord


class Archives:
    """A battle that is still being played is exported only as its exporter knows it."""

    def __init__(self, db: Database, worker: Worker) -> None:
        self._db = db
        self._worker = worker

    async def export(self, caller: Caller) -> dict[str, bytes]:
        """Return the files of a channel's battle, by name."""
        async with self._db.reading() as db:
            sitting = await sit(db, caller)
            game, view = sitting.game, sitting.view
            events = await history.events(db, game.id)
            dice = await verifying.dice_of(db, game) if game.status == "over" else None
        known = [event for event in events if dice or event.known_to(view.side)]
        units = [line for c in view.cards for line in (f"{c.label}: {c.summary}", *c.details)]
        story = [view.title, *view.briefing, "", *narration.account(known), "", *units]
        files = {"battle.txt": plain("\n".join(story) + "\n").encode()}
        if dice:
            snapshot = sitting.referee.game.model_dump(mode="json")
            whole = Archive(sitrep="battle", format=FORMAT, game=snapshot, events=events, dice=dice)
            files["battle.json"] = whole.model_dump_json().encode()
        return files

    async def take(self, caller: Caller, file: bytes) -> str:
        """Make a finished battle this channel's newest, to be read, seen and verified."""
        archive, title, snapshot = await self._worker.run(_read, file)
        dice = archive.dice
        async with self._db.writing() as db:
            last = await games.in_channel(db, caller.channel, "battle")
            if last and last.live:
                raise Refused("This channel has a battle going.", "Use another, or a thread.")
            place, seed = (caller.guild, caller.channel), bytes.fromhex(dice.seed)
            game = await games.by_id(db, await games.create(db, *place, "battle", seed, None))
            await games.advance(db, game, "over", {})
            await seeds.record(db, game.id, dice.seed_hash, dice.earlier)
            await revisions.keep(db, game.id, 1, snapshot, Cause("start"))
            await history.record(db, game.id, 1, archive.events, [Draw(*d) for d in dice.dice])
            text = "has imported this battle from a file."
            await outbox.add(db, game.id, "note", text=text, about=caller.user)
            await outbox.add(db, game.id, "result")
        return f"{strong(title)} is here, for /battle log, /board and /battle verify."


def _read(file: bytes) -> tuple[Archive, str, bytes]:
    data = _json(file)
    if not isinstance(data, dict) or data.get("sitrep") != "battle":
        raise Refused("That file is not a finished battle.", _USE_AN_EXPORT)
    if isinstance(data.get("format"), int) and data["format"] > FORMAT:
        raise Refused("A newer Sitrep exported that battle.", "Ask the host to upgrade the bot.")
    damaged = Refused("That battle has been changed or damaged.", _USE_AN_EXPORT)
    try:
        archive = Archive.model_validate(data)
        referee = registry.load_game(json.dumps(archive.game).encode())
        view = referee.view()
        scene = view.scene()
    except (ValidationError, Refused, LookupError, ValueError) as error:
        raise damaged from error
    table, corners = scene.table, sum(len(feature.points) for feature in scene.table.features)
    size = max(table.width, table.depth), len(table.features), corners, len(scene.tokens)
    too_large = any(found > most for found, most in zip(size, _LARGEST_SCENE, strict=True))
    repeats = len({die[:2] for die in archive.dice.dice}) < len(archive.dice.dice)
    misnamed = any(not name or tidy(name) != name for name in (view.title, *view.sides))
    unsound = view.outcome is None or referee.system.faults(referee.game.state)
    if too_large or repeats or misnamed or unsound:
        raise damaged
    return archive, view.title, referee.dump()


def _json(file: bytes) -> Any:
    try:
        return json.loads(decoded(file) or "", parse_constant=int)  # Which refuses NaN.
    except (ValueError, RecursionError):
        return None
