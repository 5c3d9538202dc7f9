"""Takes the pictures in docs/images/ from a site of its own: python -m scripts.screenshots"""

import io
import os
import re
import secrets
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright

_ROOT = Path(__file__).parent.parent
_IMAGES = _ROOT / "docs" / "images"
_HEIGHT, _GAP = 790, 24

# Stops in the ninth round of the second sitting, and prints the key of a table there.
_PLAY = """
from itertools import islice
from django.contrib.auth.models import User
from tournaments.core import access
from tournaments.demo import simulation
from tournaments.events import details

owner = User.objects.get()
event = details.create_event(owner, "Fjordstikk Open", stages=[{"sitting_count": 3}])
by = access.actor(owner, event)
simulation.enter_invented_players(event, 24, 7, by=by)
list(islice(simulation.play_event(event, 7, by=by), 20 + 8))
print(event.tables.get(sitting__number=2, number=3).key)
"""


def main() -> None:
    _IMAGES.mkdir(exist_ok=True)
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        env = {k: v for k, v in os.environ.items() if not k.startswith("BONDEBRIDGE_")}
        env |= {"BONDEBRIDGE_DATA": folder, "DATABASE_URL": ""}
        with _serving(env) as (site, invitation):
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            laptop = _page(browser, 1100)
            _sign_up(laptop, invitation)
            play = [sys.executable, "manage.py", "shell", "--verbosity=0", "--command", _PLAY]
            key = subprocess.check_output(play, cwd=_ROOT, env=env, text=True).strip()
            phone = _page(browser, 390)
            _save(
                "overview",
                _picture(laptop, f"{site}/o/fjordstikk-open/", "#control"),
                _picture(phone, f"{site}/t/{key}/", "#game button"),
            )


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


def _page(browser: Browser, width: int) -> Page:
    page = browser.new_page(viewport={"width": width, "height": _HEIGHT}, locale="en-GB")
    page.set_default_timeout(120_000)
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
    return Image.open(io.BytesIO(page.screenshot()))


def _save(name: str, *pictures: Image.Image) -> None:
    """Side by side, with a palette that keeps the file small."""
    width = sum(picture.width + _GAP for picture in pictures) + _GAP
    whole, left = Image.new("RGB", (width, _HEIGHT + 2 * _GAP), "#17573b"), _GAP
    for picture in pictures:
        whole.paste(picture, (left, _GAP))
        left += picture.width + _GAP
    whole.quantize(method=Image.Quantize.FASTOCTREE).save(_IMAGES / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
