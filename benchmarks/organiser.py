"""The organiser's laptop and the projector."""

import asyncio
import re
from collections.abc import Callable
from urllib.parse import urlencode

from django.conf import settings
from django.contrib.auth.models import User
from django.test import Client

from benchmarks.championship import ORGANISER
from benchmarks.hall_screen import HallScreen
from benchmarks.phones import Phone, Reply
from tournaments.models import Event

_CSRF = "x" * 32


def signed_in() -> str:
    """A cookie. Call it before the server copies the database."""
    client = Client()
    client.force_login(User.objects.get(username=ORGANISER))
    session = client.cookies[settings.SESSION_COOKIE_NAME].value
    return f"{settings.SESSION_COOKIE_NAME}={session}; {settings.CSRF_COOKIE_NAME}={_CSRF}"


class Organiser:
    def __init__(self, port: int, event: Event, cookie: str) -> None:
        self._control = f"/o/{event.slug}/"
        self._laptop, self._tab = Phone(port, cookie), Phone(port, cookie)
        self._projector = HallScreen(port, f"/e/{event.slug}/hall/")

    async def watch(self, over: Callable[[], bool]) -> list[Reply]:
        """Keeps the control page and the hall screen current. Gives the control page's replies."""
        pages: list[Reply] = []

        async def control_page() -> None:
            while not over():
                pages.append(await self._laptop.expect(self._control))
                # As static/js/auto-refresh.js rests between two fetches.
                await asyncio.sleep(min(max(0.7, 4 * pages[-1].seconds), 3))

        screen = asyncio.create_task(self._projector.run())
        try:
            await control_page()
            if screen.done():
                screen.result()
        finally:
            screen.cancel()
        return pages

    async def draft(self, sitting: int) -> str:
        """Returns its stamp."""
        await self._post("draft/draw/", number=sitting)
        page = await self._tab.expect(f"{self._control}draft/")
        return str(re.findall(r'name="stamp" value="([^"]+)"', page.text)[0])

    async def publish(self, sitting: int, stamp: str) -> Reply:
        return await self._post("draft/publish/", number=sitting, stamp=stamp)

    async def rename(self, number: int, name: str) -> Reply:
        return await self._post(f"players/{number}/", name=name)

    def close(self) -> None:
        for phone in (self._laptop, self._tab, self._projector.phone):
            phone.close()

    async def _post(self, path: str, **form: object) -> Reply:
        body = urlencode(form | {"csrfmiddlewaretoken": _CSRF}).encode()
        kind = "application/x-www-form-urlencoded"
        reply = await self._tab.ask(self._control + path, body, "POST", Content_Type=kind)
        if reply.status != 302:
            raise RuntimeError(f"{path} answered {reply.status}: {reply.text[:200]}")
        return reply
