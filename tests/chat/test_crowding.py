import asyncio

from bot.chat.crowding import MOST_AT_ONCE, queueing, turn_of


async def test_commands_beyond_the_limit_wait_for_room_and_are_then_carried_out():
    begun, finish = [], asyncio.Event()

    async def command(user):
        with queueing(user):
            async with turn_of(user):
                begun.append(user)
                await finish.wait()

    crowd = asyncio.gather(*map(command, range(MOST_AT_ONCE + 5)))
    await asyncio.sleep(0)
    assert len(begun) == MOST_AT_ONCE

    finish.set()
    await crowd
    assert begun == list(range(MOST_AT_ONCE + 5))
