"""The program as a user installs it, away from the checkout, through a whole event."""

import re
import shutil
import site
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import httpx
import pytest

from tests.support.building import PASSWORD
from tests.support.folders import ROOT
from tests.support.installed_api import open_table, send_and_confirm
from tests.support.reading_pdfs import pdf_text

OFFLINE = ("--quiet", "--no-index", "--no-deps", "--no-build-isolation", "--no-cache-dir")

pytestmark = pytest.mark.skipif(not shutil.which("git"), reason="git is not installed.")


def run(*command):
    done = subprocess.run(command, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The checkout as it stands, with only what git would keep of it."""
    folder = tmp_path_factory.mktemp("repository")
    git = ("git", "-C", folder, "-c", "user.name=Test", "-c", "user.email=test@example.org")
    run(*git, "init")
    run(*git, "--work-tree", ROOT, "add", "--all")
    run(*git, "commit", "--no-gpg-sign", "--no-verify", "--message", "Everything")
    run(*git, "reset", "--hard")
    return folder


def wheel(repository, folder):
    run(sys.executable, "-m", "pip", "wheel", *OFFLINE, "--wheel-dir", folder, repository)
    (built,) = folder.glob("bondebridge-*.whl")
    return built


def git_url(repository, folder):
    return f"git+{repository.as_uri()}"


def install(source, folder):
    """Into a new environment that borrows this one's dependencies. Returns the command."""
    venv.create(folder, symlinks=sys.platform != "win32")
    paths = sysconfig.get_paths("venv", vars={"base": folder, "platbase": folder})
    Path(paths["purelib"], "borrowed.pth").write_text("\n".join(site.getsitepackages()))
    python = Path(paths["scripts"], "python")
    run(python, "-m", "pip", "install", *OFFLINE, "--no-compile", "--ignore-installed", source)
    where = run(python, "-I", "-c", "import tournaments; print(tournaments.__file__)")
    assert Path(where.strip()).resolve().is_relative_to(folder.resolve())
    return Path(paths["scripts"], "bondebridge")


@pytest.mark.parametrize("source", [wheel, git_url])
def test_an_installed_copy_runs_a_whole_event(
    source, repository, installation, tmp_path, monkeypatch
):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("PYTHONPATH", raising=False)
    for name in ("PYTHONPATH", "DJANGO_SETTINGS_MODULE"):
        installation.env.pop(name, None)
    installation.env["BONDEBRIDGE_URL"] = "http://hall.test"
    installation.program = [install(source(repository, tmp_path), tmp_path / "environment")]
    installation.start()

    browser = httpx.Client(base_url=installation.url, follow_redirects=True, timeout=60)
    link = re.search(r"/join/\w+/", installation.log.read_text())[0]
    assert "Opprett kontoen" in browser.get(link).text
    form = {"username": "kari", "password": PASSWORD, "password_again": PASSWORD}
    browser.post(link, data=form | {"csrfmiddlewaretoken": browser.cookies["csrftoken"]})

    api = installation.api("kari")
    key = open_table(api, ["Åse Lia", "Bjørn Moe"], rules={"cards": [1]}, stages=[{"sittings": 1}])
    assert "Bjørn Moe" in pdf_text(api.get("events/cup/sittings/1/score-cards.pdf").content)[0]
    send_and_confirm(api, {"key": key}, [([1, 1], [0, 1])])
    rows = api.get("events/cup/standings/").json()["rows"]
    assert [(row["name"], row["points"]) for row in rows] == [("Bjørn Moe", 11), ("Åse Lia", 0)]
    assert "resultatliste" in pdf_text(api.get("events/cup/results.pdf").content)[0].lower()

    files = set()
    for address in ("/o/cup/", "/e/cup/", f"/t/{key}/", "/api/v1/docs/"):
        page = browser.get(address, follow_redirects=False).raise_for_status()
        files |= set(re.findall(r'"(/static/[^"]+)"', page.text))
    assert any(file.endswith("/css/base.css") for file in files)
    assert [file for file in files if browser.head(file).status_code != 200] == []
    assert "Lagret" in browser.get("/words.js").text
    assert installation.log.read_text().endswith("Ctrl-C stops the server.\n")
