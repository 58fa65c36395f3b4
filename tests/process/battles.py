"""A battle in which one person plays both sides, and each order makes one post."""

from dataclasses import dataclass, replace

from bot.bench.people import Person


@dataclass
class Battle:
    player: Person
    #: Those of the side that won the initiative, such as "1 Alpha".
    units: list[str]

    @classmethod
    async def begin(cls, bot, **terms):
        [player] = bot.people(1, **terms)
        await player.use("battle new", scenario="mill-crossing", opponent=player, pace="live")
        await bot.discord.until(lambda: len(bot.discord.posts(player.channel)) == 2)
        choices = (await player.suggest("activate", "unit")).choices
        return cls(player, [name.partition(" · ")[0] for name in choices])

    @property
    def channel(self):
        return self.player.channel

    @property
    def posts(self):
        """What has been posted since the first prompt."""
        return self.player.discord.posts(self.channel)[2:]

    @property
    def told(self):
        """Which unit's order each post tells of."""
        return [self.tells_of(post) for post in self.posts]

    def tells_of(self, message):
        held = (n for n, name in enumerate(self.units) if f"{name} holds" in message.content)
        return next(held, None)

    async def hold(self, unit, *, waits=True):
        player = replace(self.player, waits=waits)
        await player.use("activate", unit=self.units[unit].split()[0], action="hold")

    async def status(self):
        return (await self.player.use("battle status")).reply

    async def hears(self, count):
        await self.player.discord.until(lambda: len(self.posts) >= count)
