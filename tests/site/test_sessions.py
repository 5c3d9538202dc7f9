from datetime import timedelta

from django.contrib.sessions.models import Session
from django.db import OperationalError
from django.db.models import F


def pass_days(days):
    Session.objects.update(expire_date=F("expire_date") - timedelta(days=days))


def test_a_session_ends_a_fortnight_after_its_last_use(pages):
    assert "sessionid" not in pages.get("/o/").cookies
    for _visit in range(3):
        pass_days(13)
        assert pages.get("/o/").cookies["sessionid"]["max-age"] == 14 * 24 * 3600
    pass_days(15)
    assert pages.get("/o/").url.startswith("/sign-in/")


def test_a_page_opens_though_its_session_cannot_be_renewed(pages, monkeypatch):
    def full(*_arguments, **_options):
        raise OperationalError("database or disk is full")

    pass_days(1)
    monkeypatch.setattr(Session, "save", full)
    assert pages.get("/o/").status_code == 200
