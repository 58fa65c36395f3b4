"""Checking a stopped bot's database against what its players did and saw."""

import re
import zlib
from collections import Counter

from bot.chat.markup import rendered
from bot.services import narration
from bot.store import games, history, revisions
from bot.store.games import COMPUTER
from campaign import registry

#: A pool and its faces, as in "Firepower 6D6 (4 figures): **6 5** 3 2 2 1".
ROLL = re.compile(r"\b\d+D(\d+)(?: \([^)]*\))?: ([\d* ]+)")


async def keep_every_snapshot(db):
    """Have them copied as they are saved, since a finished game's are dropped."""
    await db.execute("CREATE TABLE audited (game, revision, data, PRIMARY KEY (game, revision))")
    await db.execute(
        "CREATE TRIGGER auditing AFTER INSERT ON snapshots"
        " BEGIN INSERT INTO audited VALUES (new.game, new.revision, new.data); END"
    )


async def audit(db, club, channel):
    """Check one channel's battle. Return how many posted dice were matched with their draws."""
    game = await games.in_channel(db, channel, "battle")
    posts, applied = club.harness.discord.posts(channel), await orders_applied(db, game)
    assert (applied[:-1] if channel in club.conceded else applied) == club.orders[channel]

    query = "SELECT number, revision, kind, sent FROM outbox WHERE game = ? ORDER BY id"
    outbox = await db.execute_fetchall(query, (game.id,))
    assert [int(post.nonce.split("-")[-1]) for post in posts] == [row[0] for row in outbox]
    assert all(sent for *_, sent in outbox)
    assert game.seed_hash in posts[0].content
    assert game.seed.hex() in posts[-1].content

    matched = 0
    for post, (_, revision, kind, _) in zip(posts, outbox, strict=True):
        if kind == "report":
            await check_account(db, game, revision, post)
            matched += await check_dice(db, game, revision, post)
    return matched


async def orders_applied(db, game):
    """Return the decision that each of the people's saved orders answered. Conceding is one."""
    applied = []
    for revision, cause in reversed(await revisions.line_of_play(db, game.id)):
        if cause.kind == "order" and COMPUTER not in game.players(cause.side):
            query = "SELECT data FROM audited WHERE game = ? AND revision = ?"
            [(before,)] = await db.execute_fetchall(query, (game.id, revision - 1))
            decision = registry.load_game(zlib.decompress(before)).view(cause.side).decision
            applied.append(decision and decision.id)
    return applied


async def check_account(db, game, revision, post):
    events = [e for e in await history.events(db, game.id, revision) if e.known_to(None)]
    account = rendered(narration.account(events, brief="All the dice" in post.labels))
    if account:
        told = [line for line in post.content.splitlines() if not line.startswith("Waiting on")]
        assert told == account or ("…" in told and set(told) - {"…"} <= set(account))


async def check_dice(db, game, revision, post):
    query = "SELECT sides, value FROM draws WHERE game = ? AND revision = ?"
    drawn = Counter(map(tuple, await db.execute_fetchall(query, (game.id, revision))))
    shown = Counter(
        (int(sides), int(face))
        for sides, faces in ROLL.findall(post.content)
        for face in re.findall(r"\d+", faces)
    )
    assert shown <= drawn, post.content
    return shown.total()
