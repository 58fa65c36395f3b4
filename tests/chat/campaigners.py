"""Ways to get about in a campaign, by what Discord shows a player."""

from tests.chat.server import forward_button, labels


async def begin(server, kind="regular", **terms):
    players = {} if terms.keys() & {"computer", "organiser"} else {"opponent": server.second}
    return await server.use(server.first, "campaign new", kind=kind, **players, **terms)


async def change(server, member, panel, setting, *choices):
    """Change one of an order's presets, on whichever page of them it is."""
    for _ in range(3):
        if not any(label.startswith(setting) for label in labels(panel)):
            panel = await server.tap(member, panel, "More settings")
    return await server.choose(member, await server.tap(member, panel, setting), *choices)


async def accept(server, member):
    """Take the usual answer to whatever is next, and return the panel that follows."""
    panel = await server.use(member, "campaign next")
    return await server.tap(member, panel, forward_button(panel).label)


async def go_to_the_table(server, *platoons):
    """Begin a turn on a real table, and have each platoon's player give the usual orders."""
    first = server.first
    panel = await change(server, first, await server.use(first, "campaign next"), "Where", "On our")
    await server.tap(first, panel, "Confirm")
    for member in platoons:
        await accept(server, member)


async def open_the_form(server, member):
    """Say that the game has been played, and return the form for its result."""
    return await server.tap(member, await server.use(member, "campaign record"), "We have played")


async def log_text(server, member, **page):
    return (await server.use(member, "campaign log", text=True, **page)).content


async def exported(server, member=None):
    message = await server.use(member or server.first, "campaign export")
    return {file.filename: await file.read() for file in message.attachments}


def story(server):
    return "\n".join(post.content for post in server.posts)
