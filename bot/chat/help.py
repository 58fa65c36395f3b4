"""The help: some pages about Sitrep, and then one system's primer."""

from collections.abc import Iterator, Mapping
from typing import Any

from bot.chat.markup import ROW
from bot.chat.message import Message, button, control_id, saying
from campaign import names, registry
from campaign.referee.system import System
from campaign.refusal import Refused
from campaign.text import listed, quoted, strong

_SYSTEMS = "Rule systems"
_USUAL = registry.find_system()

_PLAYING = f"""\
Sitrep referees a miniature wargame, one battle to a channel or thread. It measures, rolls the \
dice and keeps each side's secrets. You make the choices.
{strong("To learn")}: /battle new scenario: {{first}} computer: True
{strong("To play a friend")}: /battle new opponent: @them
Then tap {strong("Your move")}. Only you see that panel, and nothing happens until you tap \
Confirm. Grey buttons change the details.
On the board, a dotted arrow is a move to come, a solid one a move made, and a dashed one a shot.
Two people play {strong("by post")}: a side plans its whole turn and seals it, and the other is \
pinged. /stance sets the standing orders that answer while you are away."""

_COMMANDS = f"""\
{strong("To give orders")} with no panel: /activate, /fire, /react and /pass, or /order for any \
decision. A complete command is carried out at once, and the panel asks for anything left out.
A place is a square (M14), a feature (Mill), a direction (NE 4) or waypoints (M14 > Mill).
{strong("To look")}: /board shows the table, or one unit's reach and sight. /unit gives details, \
/firstaid the wounded and /odds the chances of a shot. /battle log has every die, and /rule any \
rule.
{strong("If you are stuck")}: /battle status brings back the buttons, /battle undo takes an order \
back, and /battle concede ends it.
/games lists your battles, and /notify sets your reminders."""

_CAMPAIGNS = f"""\
Campaigns are played by the {registry.campaign_system().title} rules.
{strong("/campaign new")} starts a series of battles in a channel, and gives you a platoon of \
named soldiers. Teams that fight well gain developments, and those never rested wear out.
{strong("/campaign next")} always opens the next thing to do. Each has a usual answer, so Confirm \
is enough: begin the turn, choose who fights, spend Momentum Points on extra units, and \
play the battle.
To fight with miniatures, choose {strong("On our table")} as a turn begins. You each get a private \
sheet. Afterwards {strong("/campaign record")} takes the result, and the other side confirms it.
/campaign log shows the logs, /campaign edit changes them, and /campaign export saves them."""

_OWN_TABLE = f"""\
{strong("/roll")} referees a game that is played anywhere else, with no set-up. {{rolls}}
A unit is typed like this: {{unit}}. /roll save keeps one by name. /roll dice takes 2d6+3 or \
8d10>=4.
Every roll is numbered. Give it dice if you rolled real ones, or make it private to reveal later.
{strong("/odds")} gives a roll's exact chances, and {strong("/rule")} explains any rule.
{strong("/battle new scenario: skirmish")} is a quick game on a new table. /scenario download \
gives a scenario to change, and /scenario upload keeps yours for the server."""


def pages(system: System[Any]) -> Mapping[str, str]:
    """Return the pages for those who play a system, by title."""
    example = system.rolls.example.removeprefix("Such as ")
    return {
        "Playing": _PLAYING.format(first=registry.first_scenario(system.id)),
        "Campaigns": _CAMPAIGNS,
        "Commands": _COMMANDS,
        "Dice and your own games": _OWN_TABLE.format(rolls=_rolls(system), unit=example),
        **system.primer,
        _SYSTEMS: "\n".join(_systems()),
    }


def page_about(system: System[Any], topic: str) -> int:
    """Return the number of the page that was meant."""
    titles = list(pages(system))
    found = names.matches(topic, titles, lambda title: [title])
    if len(found) != 1:
        cause = f"The help for {system.title} has no page on {quoted(topic)}."
        raise Refused(cause, f"Choose {listed(titles, 'or')}, or use /rule.")
    return titles.index(found[0])


def primer_page(system: System[Any]) -> int:
    """Return the number of the page on which a system's primer starts."""
    return page_about(system, next(iter(system.primer)))


def help_message(system: System[Any], page: int) -> Message:
    """Return one page, with a button for each of the others or for each system."""
    texts = pages(system)
    title = list(texts)[page % len(texts)]
    leads = [(other, n, system) for n, other in enumerate(texts) if other != title]
    if title == _SYSTEMS:
        leads = [(s.title, primer_page(s), s) for s in registry.SYSTEMS.values()] + leads[:1]
    buttons = [button(label, control_id("help", 0, n, whose.id)) for label, n, whose in leads]
    rows = [buttons[start : start + ROW] for start in range(0, len(buttons), ROW)]
    heading = f"{strong(title)} · {system.title}" if title in system.primer else strong(title)
    return saying(heading, texts[title], rows=rows)


def _rolls(system: System[Any]) -> str:
    rolls = listed(roll.name for roll in system.rolls.rolls)
    if system is _USUAL:
        return f"Each roll of {system.title} has a command: {rolls}. /roll other has the rest."
    how = "Pick one, and then type each value and pick what it is for"
    return f"{strong('/roll other')} has the rolls of {system.title}: {rolls}. {how}."


def _systems() -> Iterator[str]:
    yield "Each scenario is written for one set of rules. You will want its book."
    for system in registry.SYSTEMS.values():
        campaigns = " It has campaigns." if system.campaigns else ""
        yield f"{strong(system.title)}: start with {registry.first_scenario(system.id)}.{campaigns}"
    yield (
        "/help, /rule, /odds and /roll other go by this channel's battle, unless you give them a "
        f"system. With neither, they go by {_USUAL.title}."
    )
