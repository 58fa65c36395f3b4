"""What each button, menu and form does."""

from collections.abc import Iterator
from typing import Any

from bot.chat import pages, permissions, rolls, sheets
from bot.chat.crowding import turn_of
from bot.chat.help import help_message
from bot.chat.message import Control, Message, saying
from bot.chat.panel import chosen_elsewhere, panel_message, sheet_with, typing_form
from bot.chat.replies import Interaction, announce, begin, caller, refusing, show
from bot.services import Services
from bot.services.panel import waiting_line
from bot.services.sitting import Caller
from campaign.referee.menu import NONE
from campaign.refusal import Refused


@refusing
async def operate(interaction: Interaction, services: Services) -> None:
    """Answer a click, a choice or a form."""
    data: dict[str, Any] = dict(interaction.data or {})
    control = Control.parse(data.get("custom_id", ""))
    if control is None:
        raise _unknown()
    who = caller(interaction, control.game or None)
    match control.verb, control.args:
        case "type", (decision, key):
            await _open_form(services, interaction, who, decision, key)
        case "follow" | "followed" | "reveal", (_, _, *_):
            await rolls.operate(services.rolling, interaction, control, dict(_values(data)))
        case "abandon", ():
            await announce(interaction, saying(await services.rescuing.abandon(who)))
        case "bring", (channel,):
            permissions.require(interaction)
            await begin(interaction, in_place=True)
            await show(interaction, saying(await services.lobby.bring_here(who, int(channel))))
        case _:
            await begin(interaction, in_place=True)
            values = [value for _, value in _values(data)]
            async with turn_of(who.user):
                await show(interaction, await _reply(services, who, control, values))


async def _reply(services: Services, who: Caller, control: Control, values: list[str]) -> Message:
    orders, lobby, reports = services.orders, services.lobby, services.reports
    match control.verb, control.args:
        case "move" | "resume", ():
            return panel_message(await orders.panel(who))
        case "resume", (decision, sheet):
            return panel_message(await orders.panel(who, decision), int(sheet))
        case "field", (decision, key, sheet):
            return panel_message(await orders.open_field(who, decision, key), int(sheet))
        case "pick" | "typed" | "clear", (decision, key, *part):
            if part and NONE not in values:
                values += chosen_elsewhere(
                    await orders.open_field(who, decision, key), int(part[0])
                )
            text = "+".join(value for value in values if value != NONE) or NONE
            panel = await orders.answer(who, decision, key, text)
            return panel_message(panel, sheet_with(panel, key))
        case "back", (decision,):
            return panel_message(await orders.back(who, decision))
        case "confirm" | "always", (decision, shown):
            always = control.verb == "always"
            return panel_message(await orders.confirm(who, decision, shown, always=always))
        case "agree" | "refuse", (post,):
            agrees = control.verb == "agree"
            return saying(await services.agreements.answer(who, int(post), agrees=agrees))
        case "board", ():
            return await board_message(services, who)
        case "log", ():
            return pages.log_message(*await reports.log(who), post=0, page=-1)
        case "log", (post, page, *_):
            return pages.log_message(*await reports.log(who, int(post)), int(post), int(page))
        case "sheet" | "leaf", (page, key, *answer, part, eyes):
            draft = sheets.draft_of(page, key, (*answer, *values)[0])
            leaf = await services.campaigning.leaf(who, draft, eyes or None)
            return sheets.sheet_message(leaf, int(part))
        case "finish", ():
            return saying(await services.agreements.end_campaign(who))
        case "help", (page, *system):
            return help_message(await reports.system(who, *system[:1]), int(page))
        case "library", (page,):
            return pages.library_message(await services.library.entries(who), int(page))
        case "erase", ():
            return saying(await services.rescuing.erase(who))
        case "join", ():
            return saying(await lobby.join(who))
        case "solo", ():
            return saying(await lobby.seat_the_computer(who))
        case "admit", (user,):
            return saying(await services.seats.admit(who, int(user), only_if_asked=True))
        case "decline", ():
            return saying(await lobby.decline(who))
        case "concede", ():
            return saying(await lobby.concede(who))
    raise _unknown()


async def board_message(services: Services, who: Caller, unit: str | None = None) -> Message:
    """Return the board as the caller knows it."""
    reports = services.reports
    scene = await reports.board(who, unit)
    lines = await reports.units(who, unit) if unit else [waiting_line(await reports.view(who))]
    return saying(lines[0], scene=scene)


async def _open_form(
    services: Services, interaction: Interaction, who: Caller, decision: str, key: str
) -> None:
    """Show the form for typing an answer. It must be the first response, so nothing is deferred."""
    panel = await services.orders.open_field(who, decision, key)
    field = panel.page.field if panel.page and not panel.notice else None
    if field and field.key == key:
        await interaction.response.send_modal(typing_form(panel, decision, field))
    else:
        await begin(interaction, in_place=True)
        await show(interaction, panel_message(panel))


def _values(component: dict[str, Any]) -> Iterator[tuple[str, str]]:
    """Yield what was chosen in a menu, or typed anywhere in a form, each with where."""
    where = component.get("custom_id", "")
    yield from ((where, value) for value in component.get("values", ()))
    if "value" in component:
        yield where, component["value"]
    for child in (*component.get("components", ()), *filter(None, [component.get("component")])):
        yield from _values(child)


def _unknown() -> Refused:
    return Refused("That control no longer works.", "Use /battle status for new ones.")
