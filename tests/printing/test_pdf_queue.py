import asyncio

import httpx

from tournaments.printing.pdf_queue import with_pdf_queue


def test_a_crowd_for_results_holds_up_neither_scores_nor_cards():
    inside, rendered = [], asyncio.Event()

    async def site(scope, receive, send):
        if scope["path"].endswith("results.pdf"):
            inside.append(scope)
            await rendered.wait()
        await send({"type": "http.response.start", "status": 200})
        await send({"type": "http.response.body"})

    async def hall():
        transport = httpx.ASGITransport(with_pdf_queue(site))
        async with httpx.AsyncClient(transport=transport, base_url="http://hall.test") as client:
            crowd = [asyncio.create_task(client.get("/results.pdf")) for _ in range(50)]
            for _ in range(20):
                await asyncio.sleep(0)
            others = [await client.get(path) for path in ("/sheets/", "/score-cards.pdf")]
            let_in = len(inside)
            rendered.set()
            return let_in, [reply.status_code for reply in others + await asyncio.gather(*crowd)]

    assert asyncio.run(hall()) == (3, [200] * 52)
