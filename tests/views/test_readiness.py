import re
import shutil
from types import SimpleNamespace

import pytest
from django.core.management import CommandError
from django.db import OperationalError

from tests.support.commands import printed
from tests.support.printouts import named_event
from tournaments import printing
from tournaments.common import addresses
from tournaments.events import readiness
from tournaments.models import Attempt


@pytest.fixture(autouse=True)
def _laptop(db, monkeypatch):
    monkeypatch.setattr(printing, "pdf_available", lambda: True)
    for module in (addresses, readiness):
        monkeypatch.setattr(module, "hall_addresses", lambda: ["192.0.2.7"])


def doctor():
    return " ".join(printed("doctor").split())


def test_doctor_and_the_page_show_the_same_findings(pages, monkeypatch):
    monkeypatch.setenv(addresses.LISTENING, "http://0.0.0.0:8000")
    checks = pages.get("/ready/", headers={"Host": "localhost:8000"}).context["checks"]
    assert checks[2].finding == "Links and QR codes carry http://192.0.2.7:8000"
    report = doctor()
    assert [check.finding for check in checks if check.finding not in report] == []
    assert not Attempt.objects.exists()


def test_a_site_on_loopback_says_how_to_let_phones_in_and_has_no_code(pages):
    page = pages.get("/ready/", headers={"Host": "localhost:8000"}).text
    assert "until phones are let in" in page
    assert "/hello/" not in page


def test_doctor_warns_of_missing_pango_a_full_disk_and_a_useless_address(monkeypatch, settings):
    monkeypatch.setattr(printing, "pdf_available", lambda: False)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=3 * 1024 * 1024))
    settings.SITE_URL = "http://localhost:8000"
    report = doctor()
    assert "WARNING Database The disk has only 3 MB left." in report
    assert "WARNING PDF libraries Pango is missing" in report
    assert "WARNING Address BONDEBRIDGE_URL is http://localhost:8000" in report
    assert "Not quite ready" in report


def test_the_page_says_how_to_install_pango(pages, monkeypatch):
    monkeypatch.setattr(printing, "pdf_available", lambda: False)
    assert "brew install" in pages.get("/ready/").text


def test_doctor_fails_when_nothing_can_be_saved(monkeypatch):
    def refuse(*args, **kwargs):
        raise OperationalError("read-only")

    monkeypatch.setattr(Attempt, "save", refuse)
    with pytest.raises(CommandError, match="Scores cannot be saved: read-only"):
        doctor()


@pytest.mark.parametrize(
    ("sender", "reached"), [("127.0.0.1", False), ("192.0.2.7", False), ("192.0.2.8", True)]
)
def test_only_another_device_counts_and_only_for_its_own_code(pages, visitor, sender, reached):
    scanned, other = (pages.get("/ready/").context["key"] for _ in range(2))
    visitor.get(f"/hello/{scanned}/", REMOTE_ADDR=sender)
    assert pages.get(f"/hello/{scanned}/result/").json() == {"reached": reached}
    assert pages.get(f"/hello/{other}/result/").json() == {"reached": False}


def test_a_mistyped_code_stores_nothing(visitor):
    assert visitor.get("/hello/abc.def/", REMOTE_ADDR="192.0.2.8").status_code == 404
    assert not Attempt.objects.exists()


def test_names_that_no_font_covers_are_named_to_their_own_organiser(pages, organiser, stranger):
    assert "Fonts" not in doctor()
    named_event(organiser, ["Åse Bø", "கவிதா"])
    named_event(stranger, ["王芳"])

    assert re.search("WARNING Fonts .* as boxes: #1 王芳, #2 கவிதா. Install", doctor())
    assert "as boxes: #2 கவிதா. Install" in pages.get("/ready/").text
