"""Everything that the folder might lack: a child process, a data file or a module."""

import io
import json
import re
import zipfile

import httpx

from tests.support.building import PASSWORD
from tests.support.folders import LISTS, ROOT
from tests.support.installed_api import send_and_confirm
from tests.support.reading_pdfs import fonts_of, pdf_text, qr_codes


def test_a_whole_event_with_two_workers_and_a_backup(download, tmp_path):
    download.start("--workers", "2")
    browser = httpx.Client(base_url=download.url, follow_redirects=True, timeout=60)
    link = re.search(r"/join/\w+/", download.log.read_text())[0]
    assert "Opprett kontoen" in browser.get(link).text
    form = {"username": "kari", "password": PASSWORD, "password_again": PASSWORD}
    browser.post(link, data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})

    api = download.api()
    event = {"name": "Cup", "date": "2027-03-06", "rules": {"cards": [1]}, "table_size": 5}
    api.post("events/", json=event | {"stages": [{"sittings": 1}]}).raise_for_status()
    api.post("events/cup/players/import/", files={"file": (LISTS / "start-list.xlsx").read_bytes()})
    seating = {"tables": [[1, 2, 3, 4, 5], [6, 7, 8, 9, 10]]}
    tables = api.post("events/cup/sittings/", json=seating).json()["tables"]
    cards = api.get("events/cup/sittings/1/score-cards.pdf").content
    assert "Zofia Wiśniewska" in pdf_text(cards)[0]
    assert "6. mars 2027" in pdf_text(cards)[0]
    assert fonts_of(cards) == {"Print", "Print-Bold"}
    assert qr_codes(cards) == [f"http://hall.test/t/{table['key']}/" for table in tables]

    send_and_confirm(api, tables[0], [([1, 1, 1, 1, 1], [0, 0, 1, 0, 0])])
    send_and_confirm(api, tables[1], [([0, 1, 1, 1, 1], [1, 0, 0, 0, 0])])
    api.post("events/cup/finish/").raise_for_status()
    rows = api.get("events/cup/standings/").json()["rows"]
    assert [(row["name"], row["points"]) for row in rows if row["points"]] == [("Sølvi Næss", 11)]
    assert "Sølvi Næss" in pdf_text(api.get("events/cup/results.pdf").content)[0]
    workbook = zipfile.ZipFile(io.BytesIO(api.get("events/cup/results.xlsx").content))
    assert "Sølvi Næss".encode() in b"".join(map(workbook.read, workbook.namelist()))

    files = set()
    pages = "/o/cup/", "/o/cup/print/", "/ready/", "/e/cup/", f"/t/{tables[0]['key']}/"
    for address in (*pages, "/api/v1/docs/"):
        page = browser.get(address, follow_redirects=False).raise_for_status()
        files |= set(re.findall(r'"(/static/[^"]+)"', page.text))
    assert any(file.endswith("/css/base.css") for file in files)
    assert [file for file in files if browser.head(file).status_code != 200] == []
    assert "Lagret" in browser.get("/words.js").text

    (archive := tmp_path / "cup.json").write_bytes(api.get("events/cup/archive/").content)
    assert download.run("verify", archive).returncode == 0
    assert download.run("backup", tmp_path / "cup.sqlite3").returncode == 0
    download.kill()
    assert download.log.read_text().endswith("Ctrl-C stops the server.\n")

    download.env["BONDEBRIDGE_DATA"] = str(tmp_path / "spare")
    assert download.run("restore", tmp_path / "cup.sqlite3").returncode == 0
    assert download.start().api().get("events/cup/standings/").json()["rows"] == rows


def test_a_list_in_an_old_encoding_is_read(download):
    name = "windows-1252.csv"
    expected = json.loads((LISTS / "expected.json").read_text("utf-8"))[name]["players"]
    read = json.loads(download.run("players", LISTS / name, "--json").stdout)["players"]
    assert [player["name"] for player in read] == [player["name"] for player in expected]


def test_it_has_every_command_and_no_development_tool(download):
    listed = re.findall(r"^  (\w+) ", download.run("--help").stdout, re.MULTILINE)
    commands = (ROOT / "tournaments/management/commands").glob("[a-z]*.py")
    assert sorted(listed) == sorted(file.stem for file in commands)
    assert "No module named pytest" in download.run("-P", "-m", "pytest").stderr
