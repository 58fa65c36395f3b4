"""Where things are in a frozen database, and playing on with its games."""

from bot.services.panel import fingerprint
from bot.services.sitting import Caller
from campaign.referee.menu import by_default

GUILD, PLAYERS = 1, (11, 12)
FINISHED, CAMPAIGN = 1, 2


async def play_on(services, channel, orders):
    """Give some orders through the panel, each the usual one. Return how many there were."""
    for given in range(orders):
        view = await services.reports.view(Caller(GUILD, channel, 0, kind="any"))
        if view.outcome:
            return given
        who = Caller(GUILD, channel, PLAYERS[view.waiting_on[0]], kind="any")
        panel = await services.orders.panel(who)
        asked = panel.asked
        for key, text in asked.page({}, choose=by_default).draft.items():
            panel = await services.orders.answer(who, asked.id, key, text)
        after = await services.orders.confirm(who, asked.id, fingerprint(panel.page))
        assert not after.notice
    return orders


async def deliver(services, channel):
    """Return a channel's unsent posts, as if they had been sent."""
    posts = []
    while post := await services.posts.next_for(channel):
        posts.append(post)
        await services.posts.sent(post)
    return posts
