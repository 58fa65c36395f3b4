"""Checking a stopped bot's database against what its players did and saw."""

import re
import zlib
from collections import Counter

from bot.chat.markup import rendered
from bot.services import narration
from bot.services.folding import MOST_ENTRIES, fold
from bot.store import games, outbox, revisions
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
    rows = await db.execute_fetchall(query, (game.id,))
    assert all(sent for *_, sent in rows)
    assert game.seed_hash in posts[0].content
    assert game.seed.hex() in posts[-1].content

    matched, owed = 0, await posts_owed(db, game)
    assert [number for post in owed for number in post.numbers] == [row[0] for row in rows]
    assert [int(post.nonce.split("-")[-1]) for post in posts] == [p.entry.number for p in owed]
    for post, folded in zip(posts, owed, strict=True):
        if folded.entry.kind == "report":
            check_account(folded.events, post)
            told = [row[1] for row in rows if row[0] in folded.numbers]
            matched += await check_dice(db, game, told, post)
    return matched


async def posts_owed(db, game):
    """Return the whole outbox as its posts, with the computer's replies folded in."""
    last = await outbox.latest(db, game.id)
    entries = [await outbox.find(db, game.id, number + 1) for number in range(last.number)]
    owed = []
    while entries:
        owed.append(await fold(db, game, entries[:MOST_ENTRIES]))
        entries = entries[len(owed[-1].numbers) :]
    return owed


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


def check_account(events, post):
    account = rendered(narration.account(events, brief="All the dice" in post.labels))
    if account:
        told = [x for x in post.content.splitlines() if not x.startswith(("Waiting on", "-# Hint"))]
        assert told == account or ("…" in told and set(told) - {"…"} <= set(account))


async def check_dice(db, game, told, post):
    query = "SELECT sides, value FROM draws WHERE game = ? AND revision = ?"
    drawn = Counter()
    for revision in told:
        drawn.update(map(tuple, await db.execute_fetchall(query, (game.id, revision))))
    shown = Counter(
        (int(sides), int(face))
        for sides, faces in ROLL.findall(post.content)
        for face in re.findall(r"\d+", faces)
    )
    assert shown <= drawn, post.content
    return shown.total()
