import asyncio

from tournaments.live.throttle import InProgress


def now():
    return asyncio.get_running_loop().time()


async def turns():
    for _ in range(10):
        await asyncio.sleep(0)


def test_a_message_waits_for_the_last_save():
    async def story(saves):
        with saves.counting():
            with saves.counting():
                message = asyncio.create_task(saves.wait(until=now() + 50))
                await turns()
            await turns()
            assert not message.done()
        await turns()
        assert message.done()

    asyncio.run(story(InProgress()))


def test_a_save_that_never_ends_holds_up_no_message_past_its_time():
    async def story(saves):
        with saves.counting():
            message = asyncio.create_task(saves.wait(until=now()))
            await turns()
            assert message.done()

    asyncio.run(story(InProgress()))
