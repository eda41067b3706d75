"""Many calls at once, and what they leave behind."""

import asyncio
import gc
import sys

from dev_server import ATTACK, CLEAN

from weir_client import AsyncWeirClient

CALLS = 2_000


async def screen_many(weir, count):
    texts = [CLEAN, ATTACK] * (count // 2)
    pages = await asyncio.gather(*(weir.screen("web", text) for text in texts))
    assert [page.verdict.decision for page in pages] == ["auto", "strict"] * (count // 2)


async def abandon_many(weir, held, count):
    waits = [asyncio.create_task(weir.await_review(held, 3_600)) for _ in range(count)]
    waits += [asyncio.create_task(weir.screen("web", CLEAN)) for _ in range(count // 10)]
    await asyncio.sleep(0)
    for wait in waits:
        wait.cancel()
    await asyncio.wait(waits)


async def blocks_in_use(weir):
    await weir.screen("web", CLEAN)  # The loop drops cancelled timers as it turns.
    gc.collect()
    return sys.getallocatedblocks()


def test_thousands_wait_at_once_and_leave_nothing_behind(connect):
    async def scenario():
        async with await connect(AsyncWeirClient, timeout=900) as weir:
            held = await weir.screen("web", ATTACK)
            await screen_many(weir, 600)  # Fills the pool of connections.
            await abandon_many(weir, held, 600)
            before = await blocks_in_use(weir)

            await screen_many(weir, CALLS)
            await abandon_many(weir, held, CALLS)

            assert await blocks_in_use(weir) - before < CALLS / 2

    asyncio.run(scenario())
