"""What may need the other side to agree: an undo, a new pace, or the end of a campaign."""

from collections.abc import Sequence
from dataclasses import replace
from typing import cast

from aiosqlite import Connection

from bot.services.sitting import Caller, Sitting, referee_at, sit
from bot.store import history, outbox, proposals, revisions
from bot.store.database import Database
from bot.store.proposals import Proposal
from bot.store.revisions import Cause
from campaign.referee.step import Pace
from campaign.refusal import Refused
from campaign.text import strong


class Agreements:
    """One side proposes, and the other agrees by a button or by asking for the same thing."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def undo(self, caller: Caller) -> str:
        """Take back the caller's last order if that is free. Else agree to a request, or ask."""
        async with self._db.writing() as db:
            sitting = await sit(db, caller)
            sitting.require_player()
            own = sitting.game.sides_of(caller.user)
            pending = await proposals.pending(db, sitting.game.id)
            line = await revisions.line_of_play(db, sitting.game.id)
            orders = (step for step in line if step[1].kind == "order" and step[1].side in own)
            revision, cause = next(orders, (0, None))
            if cause and cause.side is not None and cause.free:
                since = [later for number, later in line if number > revision]
                if await _was_given_apart(db, sitting, revision, since):
                    return await _undo_apart(db, sitting, cause.side, revision)
                if not since:
                    return await _undo(db, sitting, cause.side, revision, agreed=False)
            if pending and pending.kind == "undo" and pending.side not in own:
                return await _carry_out(db, sitting, pending)
            if cause is None or cause.side is None:
                raise Refused("You have given no order to take back.", "Give one first.")
            asks = "to take back its last order, and all that has happened since"
            return await _propose(db, sitting, Proposal("undo", cause.side, str(revision), 0), asks)

    async def change_pace(self, caller: Caller, pace: Pace) -> str:
        """Change the pace, or ask to."""
        async with self._db.writing() as db:
            sitting = await sit(db, caller)
            side = sitting.require_player()
            if pace == sitting.view.pace:
                raise Refused(f"The pace is {pace} already.", "Choose another.")
            pending = await proposals.pending(db, sitting.game.id)
            if pending and (pending.kind, pending.value) == ("pace", pace) and pending.side != side:
                return await _carry_out(db, sitting, pending)
            asks = f"to play at the {strong(pace)} pace"
            return await _propose(db, sitting, Proposal("pace", side, pace, 0), asks)

    async def before_ending(self, caller: Caller) -> tuple[int, str]:
        """Return the campaign that the caller would end, and a question to make sure of it."""
        async with self._db.reading() as db:
            sitting = await sit(db, caller)
        sitting.require_live()
        if sitting.side is None and not caller.manager:
            sitting.require_player()
        return sitting.game.id, (
            f"End {strong(sitting.view.title)}? On points, the other side must agree. "
            "Its logs can still be read and exported, but this cannot be undone."
        )

    async def end_campaign(self, caller: Caller) -> str:
        """End a campaign on points, or ask to. A manager who is not playing needs no consent."""
        async with self._db.writing() as db:
            sitting = await sit(db, caller)
            if sitting.game.status == "waiting" and (caller.manager or sitting.side is not None):
                await sitting.withdraw(db, "calls the campaign off.")
                return "The campaign is off."
            if caller.manager and sitting.side is None:
                sitting.require_running()
                await sitting.note(db, "ends the campaign, as referee.", about=caller.user)
                return await _carry_out(db, sitting, Proposal("end", 0, "", 0))
            side = sitting.require_player()
            pending = await proposals.pending(db, sitting.game.id)
            if pending and pending.kind == "end" and pending.side != side:
                return await _carry_out(db, sitting, pending)
            asks = "to end the campaign, on points"
            return await _propose(db, sitting, Proposal("end", side, "", 0), asks)

    async def answer(self, caller: Caller, post: int, *, agrees: bool) -> str:
        """Agree to the proposal that a post made, or turn it down."""
        async with self._db.writing() as db:
            sitting = await sit(db, caller)
            side = sitting.require_player()
            pending = await proposals.pending(db, sitting.game.id)
            if pending is None or pending.post != post:
                raise Refused("That request has lapsed.", "It can be made again.")
            if agrees and pending.side == side:
                raise Refused("That is your own side's request.", "The other side must agree.")
            if agrees:
                return await _carry_out(db, sitting, pending)
            await proposals.drop(db, sitting.game.id, pending.kind)
            await sitting.note(db, "says no.", about=caller.user)
        return "Play goes on as it was."


async def _propose(db: Connection, sitting: Sitting, proposal: Proposal, asks: str) -> str:
    """Put a proposal to the other side. The computer, or the same person, agrees at once."""
    rivals = sitting.others(s for s in range(len(sitting.sides)) if s != proposal.side)
    if not rivals:
        return await _carry_out(db, sitting, proposal)
    pending = await proposals.pending(db, sitting.game.id)
    if pending and replace(pending, post=0) == proposal:
        raise Refused("You have asked for that already.", "Wait for the other side's answer.")
    text = f"{strong(sitting.sides[proposal.side])} asks {asks}."
    post = await outbox.add(db, sitting.game.id, "proposal", text=text, pings=rivals)
    await proposals.make(db, sitting.game.id, replace(proposal, post=post))
    return "That needs the other side's consent, and they have been asked."


async def _carry_out(db: Connection, sitting: Sitting, proposal: Proposal) -> str:
    await proposals.drop(db, sitting.game.id, proposal.kind)
    if proposal.kind == "undo":
        return await _undo(db, sitting, proposal.side, int(proposal.value), agreed=True)
    if proposal.kind == "end":
        await sitting.save(
            db, sitting.referee.instruct("end", None, {}, sitting.chance), Cause("ruling")
        )
        return "The campaign is over."
    events = sitting.referee.set_pace(cast(Pace, proposal.value), sitting.chance)
    await sitting.save(db, events, Cause("setting"), recall=proposal.side)
    return f"The pace is now {proposal.value}."


async def _undo(db: Connection, sitting: Sitting, side: int, revision: int, *, agreed: bool) -> str:
    game = sitting.game.id
    seen = await _was_seen(db, game, revision)
    earlier = await referee_at(db, game, revision - 1)
    events = sitting.referee.take_back(earlier, side, sitting.chance, public=agreed or seen)
    cause = Cause("undo", side, restores=revision - 1)
    await sitting.save(db, events, cause, recall=side if agreed else None)
    return "The order is undone. Any dice are rolled afresh."


async def _was_given_apart(
    db: Connection, sitting: Sitting, revision: int, since: Sequence[Cause]
) -> bool:
    """Return whether an order is part of a secret plan that is still being made."""
    return (
        sitting.referee.apart
        and all(later.kind == "order" for later in since)
        and not await _was_seen(db, sitting.game.id, revision)
        and (await referee_at(db, sitting.game.id, revision - 1)).apart
    )


async def _undo_apart(db: Connection, sitting: Sitting, side: int, revision: int) -> str:
    """Take an order out of a plan. Nothing shows whether the other side has planned since."""
    earlier = await referee_at(db, sitting.game.id, revision - 1)
    events = sitting.referee.take_back_apart(earlier, side, sitting.chance)
    await sitting.save(db, events, Cause("undo", side, free=True, restores=revision - 1))
    return "The last change to your plan is undone."


async def _was_seen(db: Connection, game: int, revision: int) -> bool:
    return any(event.known_to(None) for event in await history.events(db, game, revision))
