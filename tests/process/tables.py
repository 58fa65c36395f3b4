"""Battles that are tapped through by people who carry on whatever happens to the bot."""

import asyncio
from collections import Counter, defaultdict

from bot.bench.exchange import Unanswered


class Club:
    """Plays battle after battle, and keeps its own note of every order that it gives."""

    def __init__(self, harness, random):
        self.harness = harness
        self.random = random
        #: Players act only while this is set.
        self.open = asyncio.Event()
        self.closing = False
        #: The decisions that were confirmed, by channel and in order.
        self.orders = defaultdict(list)
        self.conceded = set()
        self.tally = Counter()
        self._confirming = asyncio.Event()

    async def play(self, *, pace=None, computer=False):
        while not self.closing:
            players = self.harness.people(1 if computer else 2)
            terms = {"computer": True} if computer else {"opponent": players[1], "pace": pace}
            await self._insist(players[0].use, "battle new", scenario="mill-crossing", **terms)
            await self._fight(players)

    async def next_order(self):
        """Wait until someone taps Confirm."""
        self._confirming.clear()
        await asyncio.wait_for(self._confirming.wait(), 60)

    async def _fight(self, players):
        orders = self.orders[players[0].channel]
        while not self.closing:
            for player in players:
                panel, _ = await self._insist(player.use, "order")
                if "battle is over" in panel.content:
                    self.tally["battles fought to the end"] += 1
                    return
                while not self.closing and (panel.menu or "Confirm" in panel.labels):
                    panel = await self._tap(player, panel, orders)
            await asyncio.sleep(0.05)
        reply, _ = await self._insist(players[0].use, "battle concede", confirm=True)
        if "conceded" in reply.content:
            self.conceded.add(players[0].channel)

    async def _tap(self, player, panel, orders):
        if panel.menu:
            options = panel.menu["options"]
            choice = options[min(len(options) - 1, int(self.random.expovariate(1.2)))]
            return (await self._insist(player.choose, panel, choice["value"]))[0]
        decision = panel.buttons[panel.labels.index("Confirm")]["custom_id"].split(":")[2]
        self._confirming.set()
        panel, repeated = await self._insist(player.click, panel, "Confirm")
        saved_before = "already been made" in panel.content
        assert repeated or not saved_before
        orders.append(decision)
        self.tally["orders"] += 1
        if repeated:
            self.tally[f"orders cut off {'after' if saved_before else 'before'} saving"] += 1
        return panel

    async def _insist(self, act, *arguments, **options):
        """Do the very same thing until it is answered. Return the reply, and if it took repeats."""
        repeated = False
        while True:
            while not self.open.is_set():
                await self.open.wait()
            try:
                return (await act(*arguments, **options)).reply, repeated
            except Unanswered:
                repeated = True
