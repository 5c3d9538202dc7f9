"""Takes the pictures in docs/images/ from a site of its own: python -m scripts.screenshots"""

import io
import os
import re
import secrets
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

from scripts.launch import find_chromium

_ROOT = Path(__file__).parent.parent
_IMAGES = _ROOT / "docs" / "images"
_GAP = 16
_EVENT = "fjordstikk-open"

_ENTRY_LIST = """Name;Club;Status
Aud Almbakken;Fjordstikk;Going
Dagny Engvik;Kløverenga;Maybe
Eirik and Frida Myrvoll;Grand Nord;Going"""

# Each step below is run in Django's shell after this, while the site is served.
_SHELL = """
from itertools import islice
from django.contrib.auth.models import User
from tournaments.core import access
from tournaments.demo import simulation
from tournaments.draws import drafts
from tournaments.events import details
from tournaments.models import Event

owner = User.objects.get()
event = Event.objects.first() or details.create_event(
    owner, "Fjordstikk Open", stages=[{"sitting_count": 3}]
)
by = access.actor(owner, event)
"""
_DRAFT = """
simulation.enter_invented_players(event, 24, 7, by=by)
drafts.open_draft(event, 1, seed=7, by=by)
"""
# Stops in the ninth round of the second sitting, and prints the key of a table there.
_PLAY = """
list(islice(simulation.play_event(event, 7, by=by), 20 + 8))
print(event.tables.get(sitting__number=2, number=3).key)
"""
_SEASON = """
from tournaments.demo import season

season.start_season(owner, list(event.players.order_by("number")), 7)
print(season.season_of(owner).slug)
"""


def main() -> None:
    _IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        env = {k: v for k, v in os.environ.items() if not k.startswith("BONDEBRIDGE_")}
        env |= {"BONDEBRIDGE_DATA": folder, "DATABASE_URL": ""}
        with _serving(env) as (site, invitation):
            browser = playwright.chromium.launch(executable_path=find_chromium())
            laptop = _page(browser, site, 1000, 790)
            _sign_up(laptop, invitation)
            _run(env, "")
            _entry_list(laptop)
            _run(env, _DRAFT)
            _save("draft", _picture(laptop, f"/o/{_EVENT}/draft/", "main form"))
            key = _run(env, _PLAY)
            phone = _page(browser, site, 390, 790)
            _save(
                "overview",
                _picture(laptop, f"/o/{_EVENT}/", "#control"),
                _picture(phone, f"/t/{key}/", "#game button"),
            )
            _hosts_phone(phone)
            _desk(laptop)
            _players_phone(phone)
            visitor = _page(browser, site, 1120, 630)
            _save("hall", _picture(visitor, f"/e/{_EVENT}/hall/", "main td:visible"))
            _save("season", _picture(visitor, f"/s/{_run(env, _SEASON)}/", "main td"))


def _entry_list(page: Page) -> None:
    page.goto(f"/o/{_EVENT}/players/import/", wait_until="networkidle")
    page.fill("#list-text", _ENTRY_LIST)
    page.get_by_text("Should these be entered?").wait_for()
    _save("entry-list", _shot(page))


def _hosts_phone(phone: Page) -> None:
    """The open sheet with its bids tapped, and the rounds further down."""
    for seat, bid in enumerate("2312"):
        phone.locator("#game button", has_text=re.compile(f"^{bid}$")).nth(seat).click()
    bids = _shot(phone)
    phone.get_by_text("The whole sheet").evaluate("heading => heading.scrollIntoView()")
    _save("host", bids, _shot(phone))


def _desk(page: Page) -> None:
    page.goto(f"/o/{_EVENT}/desk/2/3/card/")
    page.locator("#card:not([inert])").wait_for()
    _save("desk", _shot(page))


def _players_phone(phone: Page) -> None:
    phone.goto(f"/e/{_EVENT}/player/5/")
    phone.get_by_label("This is me").check()
    own_page = _shot(phone)
    _save("phones", _picture(phone, f"/e/{_EVENT}/", "main td"), own_page)


def _run(env: dict[str, str], step: str) -> str:
    shell = [sys.executable, "manage.py", "shell", "--verbosity=0", "--command", _SHELL + step]
    return subprocess.check_output(shell, cwd=_ROOT, env=env, text=True).strip()


@contextmanager
def _serving(env: dict[str, str]) -> Iterator[tuple[str, str]]:
    """The site's address, and the link that creates its first organiser."""
    command = [sys.executable, "manage.py", "serve", "--port", "0"]
    with subprocess.Popen(command, cwd=_ROOT, env=env, stdout=subprocess.PIPE, text=True) as server:
        try:
            links = (re.match(r"(http://[^/]+)/\S+", line) for line in server.stdout or ())
            link = next(filter(None, links))
            yield link[1], link[0]
        finally:
            server.terminate()


def _page(browser: Browser, site: str, width: int, height: int) -> Page:
    page = browser.new_page(
        base_url=site, viewport={"width": width, "height": height}, locale="en-GB"
    )
    page.set_default_timeout(60_000)
    return page


def _sign_up(page: Page, invitation: str) -> None:
    page.goto(invitation)
    page.fill("[name=username]", "kari")
    password = secrets.token_urlsafe()
    for box in page.locator("[type=password]").all():
        box.fill(password)
    page.click("main button.primary")
    page.wait_for_url("**/o/")


def _picture(page: Page, address: str, drawn: str) -> Image.Image:
    page.goto(address)
    page.locator(drawn).first.wait_for()
    return _shot(page)


def _shot(page: Page) -> Image.Image:
    return Image.open(io.BytesIO(page.screenshot(animations="disabled")))


def _save(name: str, *pictures: Image.Image) -> None:
    """Side by side, with a palette that keeps the file small."""
    width = sum(picture.width + _GAP for picture in pictures) + _GAP
    whole, left = Image.new("RGB", (width, pictures[0].height + 2 * _GAP), "#17573b"), _GAP
    for picture in pictures:
        whole.paste(picture, (left, _GAP))
        left += picture.width + _GAP
    whole.quantize(method=Image.Quantize.FASTOCTREE).save(_IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
