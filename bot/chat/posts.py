"""How public posts look."""

from typing import Any

from discord import ButtonStyle, ui

from bot.chat import markup
from bot.chat.markup import mention, render, rendered, small
from bot.chat.message import Message, Row, button, control_id
from bot.chat.sheets import logs_button
from bot.services import narration
from bot.services.narration import Line
from bot.services.panel import waiting_line
from bot.services.posts import Post
from bot.store.outbox import Outgoing
from campaign import registry
from campaign.text import counted, listed, strong

#: A longer account is summarised. It is about two screens of a phone.
_FULL_ACCOUNT = 1300
#: This leaves room for whom it waits on, with the pings of a whole side.
_SURE_TO_FIT = 1650
_WITHHELD = "There is news that could not be posted here. /battle status shows how things stand."


def post_message(post: Post) -> Message:
    """Return a post as a message."""
    entry = post.entry
    footer = _pings(post)
    match entry.kind:
        case "invitation":
            body, row = _invitation(post)
        case "briefing":
            body, row = _briefing(post)
        case "report":
            body, hints, row = _report(post)
            footer = hints if post.view.outcome else [*hints, " ".join([_waiting(post), *footer])]
        case "result":
            body, row = _result(post)
        case "request" | "note":
            body, row = _note(post)
        case "proposal":
            body, row = _proposal(post)
        case "reminder" | "warning":
            body, row = _nudge(post)
    footer = [*_behind(post), *footer]
    room = markup.MESSAGE - sum(markup.size(line) + 1 for line in footer)
    return Message("\n".join([markup.fitted(body, room), *footer]), [row], post.scene())


def plain_message(post: Post) -> Message:
    """Return a post without the words that players wrote, which Discord may object to."""
    entry, lines = post.entry, [bare_message(post.entry).content]
    if entry.kind == "briefing":
        lines.append(_promise(post))
    if entry.kind == "result":
        lines = [f"{post.view.noun.capitalize()} over.", *lines, *_seed(post)]
    unseen = entry.kind in ("proposal", "request")  # No one should agree to what they cannot read.
    return Message("\n".join(lines), () if unseen else post_message(post).rows)


def bare_message(entry: Outgoing) -> Message:
    """Return the least that can stand for a post. It pings the same people."""
    return Message(" ".join([_WITHHELD, *map(mention, entry.pings)]))


def _invitation(post: Post) -> tuple[list[str], Row]:
    lines = [*rendered(narration.briefing(post)), *_line_up(post)]
    row = [button("Join", control_id("join", post.entry.game), ButtonStyle.success)]
    if post.view.has_board:
        row.append(
            button("Play the computer", control_id("solo", post.entry.game), ButtonStyle.primary)
        )
    return lines, row


def _briefing(post: Post) -> tuple[list[str], Row]:
    page, system = int(not post.view.has_board), registry.system_of(post.view.rules).id
    row = [button("How to play", control_id("help", 0, page, system))]
    if post.challenged:
        row.append(button("Decline", control_id("decline", post.entry.game), ButtonStyle.danger))
    return [*rendered(narration.briefing(post)), *_line_up(post), _promise(post)], row


def _report(post: Post) -> tuple[list[str], list[str], Row]:
    """Return the account, any hints that must be kept from being cut with it, and the buttons."""
    game = post.entry.game
    row = [] if post.view.outcome else [_your_move(game), *_looks(post)]
    brief = markup.size("\n".join(rendered(narration.account(post.events)))) > _FULL_ACCOUNT
    if brief and post.entry.number:
        row.append(button("All the dice", control_id("log", game, post.entry.number, 0)))
    lines = list(narration.report(post.events, brief=brief)) or [Line(strong(post.view.heading))]
    if markup.size("\n".join(map(_line, lines))) <= _SURE_TO_FIT:
        return [_line(line) for line in lines], [], row
    hints = [_line(line) for line in lines if line.hint]
    return [_line(line) for line in lines if not line.hint], hints, row


def _line(line: Line) -> str:
    return small(render(line.text)) if line.hint else render(line.text)


def _result(post: Post) -> tuple[list[str], Row]:
    return [*rendered(narration.result(post)), *_seed(post)], _looks(post)


def _note(post: Post) -> tuple[list[str], Row]:
    entry = post.entry
    line = render(entry.text)
    if entry.about is not None:
        name = mention(entry.about)
        line = f"{name[0].upper()}{name[1:]} {line}"
    if entry.kind == "note":
        return [line], []
    admit = button("Let them in", control_id("admit", entry.game, entry.about), ButtonStyle.success)
    return [line, small("They would see that side's secrets, and give its orders.")], [admit]


def _proposal(post: Post) -> tuple[list[str], Row]:
    game, number = post.entry.game, post.entry.number
    agree = button("Agree", control_id("agree", game, number), ButtonStyle.danger)
    return [render(post.entry.text)], [
        agree,
        button("Say no", control_id("refuse", game, number), ButtonStyle.danger),
    ]


def _nudge(post: Post) -> tuple[list[str], Row]:
    """A direct message has no button, since a battle is played in its channel."""
    entry, title = post.entry, render(strong(post.view.title))
    row = [] if entry.direct else [_your_move(entry.game)]
    if entry.kind == "reminder":
        return [f"{mention(entry.about or 0)} {title} is waiting on you in <#{post.channel}>."], row
    when = f"at {markup.moment(post.due, in_full=True)}" if post.due else "soon"
    return [f"The deadline in {title} falls {when}. After it, standing orders answer for you."], row


def _promise(post: Post) -> str:
    return small(
        f"The dice are fixed by a secret seed, shown at the end. Its SHA-256: `{post.seed_hash}`"
    )


def _seed(post: Post) -> list[str]:
    return [small(f"The seed of the dice: `{post.seed}`")] if post.seed else []


def _behind(post: Post) -> list[str]:
    line = (
        f"Still to come: {counted(post.behind, 'earlier post')}. If nothing follows, ask an admin "
        "to let Sitrep view this channel and send messages in it."
    )
    return [small(line)] if post.behind else []


def _your_move(game: int) -> ui.Button[Any]:
    return button("Your move", control_id("move", game), ButtonStyle.primary)


def _looks(post: Post) -> Row:
    game = post.entry.game
    if not post.view.has_board:
        return [logs_button(game)]
    return [button("Board", control_id("board", game)), button("Log", control_id("log", game))]


def _line_up(post: Post) -> list[str]:
    return [
        f"{render(strong(name))}: {listed(map(mention, users)) or 'open to anyone'}"
        for name, users in zip(post.view.sides, post.players, strict=True)
    ]


def _waiting(post: Post) -> str:
    due = f" Due {markup.moment(post.due)}." if post.due else ""
    return render(waiting_line(post.view)) + (" The clock is paused." if post.paused else due)


def _pings(post: Post) -> list[str]:
    """Return a line that names whoever is to be pinged, unless the post names them already."""
    entry = post.entry
    users = [] if entry.kind == "briefing" else [u for u in entry.pings if u != entry.about]
    return [" ".join(map(mention, users))] if users else []
