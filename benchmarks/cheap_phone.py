"""What one live update costs Chromium, with its processor slowed six times."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from statistics import median

from playwright.sync_api import sync_playwright

from benchmarks import servers
from benchmarks.championship import build
from benchmarks.figures import Figure
from benchmarks.hosts import Saves, saves_to_come
from benchmarks.phones import Phone
from scripts.launch import find_chromium
from tournaments.models import Event

_UPDATES = 15
_LISTEN = """() => { window.update = new Promise((done) => {
  document.addEventListener("shown", () => setTimeout(done, 300, true), { once: true });
  setTimeout(done, 3000, false);
}) }"""


def update(event: Event) -> list[Figure]:
    events = [(one.slug, saves_to_come(one)) for one in (event, build(100))]
    # Playwright runs an event loop, which Django's queries must stay away from.
    with servers.site() as server, ThreadPoolExecutor(1) as thread:
        large, small = thread.map(lambda one: _milliseconds(server.port, *one), events)
    return [
        Figure("A live update on a slow phone, 1,000 players against 100", large, "ms", small, 2)
    ]


def _milliseconds(port: int, slug: str, tables: list[Saves]) -> float:
    """Each update is one round at one table, and the time is all that the page's thread does."""

    async def save(table: Saves) -> None:
        with closing(Phone(port)) as phone:
            await phone.expect(*next(table))

    with sync_playwright() as playwright, ThreadPoolExecutor(1) as host:
        path = find_chromium()
        browser = playwright.chromium.launch(executable_path=path, args=["--no-proxy-server"])
        page = browser.new_page(viewport={"width": 390, "height": 844}, is_mobile=True)
        page.add_init_script(f"localStorage.setItem('bondebridge.me.{slug}', '50')")
        page.goto(f"http://127.0.0.1:{port}/e/{slug}/")
        page.locator("#mine-seats p").first.wait_for()
        tools = page.context.new_cdp_session(page)
        tools.send("Performance.enable")
        tools.send("Emulation.setCPUThrottlingRate", {"rate": 6})

        def busy() -> float:
            metrics = tools.send("Performance.getMetrics")["metrics"]
            return float(next(one["value"] for one in metrics if one["name"] == "TaskDuration"))

        times = []
        for table in tables[:_UPDATES]:
            host.submit(asyncio.run, save(table)).result()
            page.wait_for_timeout(300)
            page.evaluate(_LISTEN)
            before = busy()
            host.submit(asyncio.run, save(table)).result()
            # A round in which everyone misses changes no figure.
            if page.evaluate("window.update"):
                times.append(busy() - before)
    return median(times) * 1000
