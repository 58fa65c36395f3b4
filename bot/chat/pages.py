"""Text that is read a page at a time: the log, the help and the library."""

from collections.abc import Sequence

from bot.chat import markup
from bot.chat.message import Message, button, control_id, saying
from bot.services import narration
from bot.store.scenarios import Entry
from campaign import registry
from campaign.referee import skirmish
from campaign.referee.event import Event
from campaign.text import strong

_LOG_PAGE = 1800

_PLAYING = f"""\
Sitrep referees a miniature wargame, one battle to a channel or thread. It measures, rolls the \
dice and keeps each side's secrets. You make the choices.
{strong("/battle new")} starts one. Try mill-crossing first, against the computer.
When you are pinged, tap {strong("Your move")}. Only you see that panel, and nothing happens until \
you tap Confirm. Grey buttons change the details.
Or type: /activate, /fire, /react, /firstaid and /pass, or /order for any decision. A complete \
command is carried out at once, and the panel asks for anything left out.
By post, the side with the initiative plans its whole turn and seals it. The other side then \
watches it unfold, choosing each reaction. /stance sets the standing orders that answer while you \
are away.
A place is a square (M14), a feature (Mill), a direction (NE 4) or waypoints (M14 > Mill).
/board shows the table, and with a unit, its reach and what it can see. /unit gives details. \
/odds weighs a shot. /battle log has every die, /battle undo takes an order back, and \
/battle status brings back the buttons. /games lists your battles. /notify sets your reminders."""

_CAMPAIGNS = f"""\
{strong("/campaign new")} starts a series of battles in a channel, and gives you a platoon of \
named soldiers. Teams that fight well gain perks, and those that are never rested wear out.
{strong("/campaign next")} always opens the next thing to do. Each has a usual answer, so Confirm \
is enough: begin the turn, choose who fights, spend Momentum, and play the battle.
To fight with miniatures, choose {strong("On our table")} as a turn begins. You each get a private \
sheet. Afterwards {strong("/campaign record")} takes the result, and the other side confirms it.
/campaign log shows the logs, /campaign edit changes them, and /campaign export saves them."""

_OWN_TABLE = f"""\
{strong("/roll")} referees a game that is played anywhere else, with no set-up. /roll fire takes \
two pools, such as 8d10 and 6d8, or works them out. /roll exchange runs a whole Round of Fire \
between units such as 4 D8/D10, SAW, light armour, which /roll save keeps by name. /roll dice \
takes 2d6+3 or 8d10>=4.
Every roll is numbered. Give it dice if you rolled real ones, or make it private to reveal later.
{strong("/odds")} weighs two pools, and {strong("/rule")} explains any rule.
{strong("/battle new scenario: skirmish")} is a quick game with your own force. /scenario download \
gives a scenario to change, and /scenario upload keeps yours for the server."""

HELP = {
    "Playing": _PLAYING,
    "Campaigns": _CAMPAIGNS,
    "Dice and your own games": _OWN_TABLE,
    **next(iter(registry.SYSTEMS.values())).primer,
}


def help_message(page: int) -> Message:
    """Return one page of the help, with a button for each of the others."""
    titles = list(HELP)
    title = titles[page % len(titles)]
    row = [button(t, control_id("help", 0, n)) for n, t in enumerate(titles) if t != title]
    return saying(strong(title), HELP[title], rows=[row[:5], row[5:]])


def library_message(entries: Sequence[Entry], page: int) -> Message:
    """Return one page of a server's scenarios."""
    lines = [markup.render(f"{strong(skirmish.NAME)} · {skirmish.SUMMARY}")]
    for entry in entries:
        line = markup.render(
            f"{strong(entry.name)} · {markup.clipped(entry.summary or entry.title, 150)}"
        )
        lines.append(f"{line} · {markup.mention(entry.user)}" if entry.user else line)
    pages = markup.paged(lines, _LOG_PAGE)
    page %= len(pages)
    more = button(
        f"Page {(page + 1) % len(pages) + 1} of {len(pages)}", control_id("library", 0, page + 1)
    )
    return Message(pages[page], [[more]] if len(pages) > 1 else [])


def log_message(game: int, events: Sequence[Event], post: int, page: int) -> Message:
    """Return one page of a log. Page -1 is the latest, and post 0 stands for the whole game."""
    lines = narration.account(events) or ["Nothing has happened yet."]
    pages = markup.paged(markup.rendered(lines), _LOG_PAGE)
    page = min(page, len(pages) - 1) % len(pages)
    turns = {"First": 0, "Earlier": page - 1, "Later": page + 1, "Latest": len(pages) - 1}
    # A label is part of the id, since two buttons may lead to the same page.
    row = [
        button(label, control_id("log", game, post, to, label))
        for label, to in turns.items()
        if to != page and 0 <= to < len(pages)
    ]
    footer = f"\n{markup.small(f'Page {page + 1} of {len(pages)}')}" if row else ""
    return Message(pages[page] + footer, [row])
