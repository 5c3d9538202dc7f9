import json
import re
from types import SimpleNamespace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from tests.support.building import draw, new_event
from tournaments.backups import local, second_folder, sticks
from tournaments.backups.folder import Trigger
from tournaments.models import Event, Guest, Member, Role

pytestmark = pytest.mark.usefixtures("data_folder")


@pytest.fixture
def event(organiser):
    return new_event(organiser)


@pytest.fixture
def first(pages, organiser):
    organiser.is_superuser = True
    organiser.save()
    return pages


def upload(pages, content):
    return pages.post("/load/", {"file": SimpleUploadedFile("a.json", content)}, follow=True)


def test_an_archive_is_downloaded_and_loaded_again(pages, event):
    assert "/o/selbu-open/archive/download/?public=1" in pages.get("/o/selbu-open/archive/").text
    file = pages.get("/o/selbu-open/archive/download/")
    assert file["Content-Disposition"].startswith('attachment; filename="selbu-open-arkiv-20')
    assert json.loads(pages.get("/o/selbu-open/archive/download/?public=1").content)["public"]

    page = upload(pages, file.content + b" " * 2**21)

    assert page.redirect_chain == [("/o/selbu-open-2/", 302)]


def test_loading_says_how_old_the_archive_is(pages, event):
    archive = json.loads(pages.get("/o/selbu-open/archive/download/").content)
    archive["written_at"] = "2027-03-06T14:23:00+01:00"
    said = "Selbu Open is loaded, with all that was saved up to March 6, 2027, 2:23 p.m."
    assert said in upload(pages, json.dumps(archive).encode()).text


def test_the_wrong_file_is_refused_in_the_readers_language(pages):
    pages.defaults["HTTP_ACCEPT_LANGUAGE"] = "nb"
    assert "Dette er ikke et turneringsarkiv" in upload(pages, b"navn;klubb").text


def test_a_desk_helper_neither_gets_an_archive_nor_loads_one(pages, event, organiser):
    Member.objects.update(role=Role.DESK)
    Guest.objects.create(user=organiser)
    for address in ("/o/selbu-open/archive/", "/o/selbu-open/archive/download/", "/load/"):
        assert pages.get(address).status_code == 404


def test_the_warning_stands_until_the_site_has_the_printed_address(pages, event):
    draw(event)
    Event.objects.update(printed_address="http://192.0.2.7:8001")
    warning = "lead to http://192.0.2.7:8001, but this site is at http://192.0.2.8:8000."

    for address in ("/o/selbu-open/", "/o/selbu-open/archive/"):
        elsewhere = pages.get(address, headers={"Host": "192.0.2.8:8000"}).text
        assert warning in elsewhere
        assert "by hand to 192.0.2.7" in elsewhere
        assert "the port is 8001" in elsewhere
        assert "QR codes lead" not in pages.get(address, headers={"Host": "192.0.2.7:8001"}).text


def test_only_the_first_organiser_sees_gets_or_deletes_backups(pages, event, tmp_path):
    path = local.back_up(Trigger.ASKED)

    assert path.name not in pages.post("/backups/", {"folder": tmp_path}).text
    assert pages.get(f"/backups/files/{path.name}").status_code == 404
    assert pages.post("/backups/new/").status_code == 404
    assert pages.post("/backups/delete/", {"sure": "on"}).status_code == 404
    assert (path.exists(), second_folder.get_path()) == (True, None)


def test_the_first_organiser_downloads_a_fresh_or_an_older_backup(first):
    fresh = b"".join(first.post("/backups/new/").streaming_content)
    (backup,) = local.local_folder().backups()
    address = f"/backups/files/{backup.path.name}"

    assert address in first.get("/backups/").text
    assert b"".join(first.get(address).streaming_content) == fresh == backup.path.read_bytes()
    assert first.get("/backups/files/secret-key").status_code == 404


def test_a_second_folder_is_named_tried_and_missed(first, event, tmp_path):
    stick = tmp_path / "stick"
    refused = first.post("/backups/", {"folder": stick}).text
    assert "has no such folder" in refused
    assert f'value="{stick}"' in refused

    stick.mkdir()
    assert "has a fresh backup" in first.post("/backups/", {"folder": stick}, follow=True).text
    assert len(list(stick.glob("*/*.sqlite3"))) == 1

    stick.rename(tmp_path / "pocket")
    for address in ("/backups/", "/ready/", "/o/selbu-open/"):
        assert "Is the USB stick plugged in?" in first.get(address).text
    assert "USB stick plugged" not in first.post("/backups/", {"folder": ""}, follow=True).text


@pytest.mark.django_db(transaction=True)
def test_after_anonymising_the_older_backups_can_be_deleted(first, event, tmp_path):
    def holding_the_name():
        return [b"Player 3" in path.read_bytes() for path in tmp_path.rglob("*.sqlite3")]

    (stick := tmp_path / "stick").mkdir()
    first.post("/backups/", {"folder": stick})
    page = first.post("/o/selbu-open/players/3/anonymise/", {"sure": "on"}, follow=True)
    assert 'action="/backups/delete/"' in page.text
    first.post("/backups/delete/")
    assert holding_the_name() == [True, True]

    first.post("/backups/delete/", {"sure": "on"})

    assert holding_the_name() == [False, False]


def test_a_stick_that_is_out_is_said_to_keep_its_backups(first, tmp_path, monkeypatch):
    monkeypatch.setenv("BONDEBRIDGE_BACKUPS", str(tmp_path / "stick"))
    page = first.post("/backups/delete/", {"sure": "on"}, follow=True)
    assert "could not be deleted. Plug in the stick" in page.text


def test_a_stick_that_is_plugged_in_is_chosen_with_one_click(first, stick, tmp_path, monkeypatch):
    drives = [
        SimpleNamespace(mountpoint=str(stick), opts="rw,removable"),
        SimpleNamespace(mountpoint=str(tmp_path), opts="rw,fixed"),
        SimpleNamespace(mountpoint=str(tmp_path.parent), opts="ro,removable"),
        SimpleNamespace(mountpoint=str(tmp_path / "pulled out"), opts="rw,removable"),
    ]
    monkeypatch.setattr(sticks.psutil, "disk_partitions", lambda: drives)
    offered = re.findall(r'<button name="folder" value="([^"]+)"', first.get("/backups/").text)
    assert offered == [str(stick)]
    assert "In use" in first.post("/backups/", {"folder": offered[0]}, follow=True).text
    assert len(list(stick.glob("*/*.sqlite3"))) == 1


def test_a_path_may_wrap_between_its_folders_and_stays_text(first, monkeypatch):
    monkeypatch.setenv(second_folder.VARIABLE, r"E:\Kopier\<b>")
    assert r"E:\<wbr>Kopier\<wbr>&lt;b&gt;." in first.get("/backups/").text
