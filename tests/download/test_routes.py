"""Whatever the guards can read, the folder can serve. So a new kind of file needs no test here."""

from collections import defaultdict

import httpx
import pytest

from tests.guards.calls import Who
from tests.guards.scene import Scene
from tests.guards.walking import CALLS, Visitor, prepare
from tournaments.backups import files

SHARED_KEY = "With one key, a session that the test makes holds in the folder too."


@pytest.mark.django_db(transaction=True)
def test_every_page_and_file_is_served(download, settings, tmp_path):
    settings.SECRET_KEY = download.env["BONDEBRIDGE_SECRET_KEY"] = SHARED_KEY
    by_stage = defaultdict(list)
    for name, call in CALLS:
        if call.method == "GET" and call.who not in (Who.FIRST_ORGANISER, Who.AT_LAPTOP):
            by_stage[call.after].append((name, call))
    requests = []
    for stage, calls in by_stage.items():
        scene = Scene(f"Cup {stage}")
        facts = dict(scene) | ((stage and getattr(scene, stage)()) or {})
        headers = {
            "Authorization": f"Token {scene.owner.auth_token.key}",
            "Cookie": f"sessionid={Visitor(scene.owner).client.session.session_key}",
        }
        requests += [(prepare(name, call, facts)[0], headers) for name, call in calls]
    files.write(backup := tmp_path / "scenes.sqlite3")
    assert download.run("restore", backup).returncode == 0

    with httpx.Client(base_url=download.start().url, timeout=60) as client:
        replies = {address: client.get(address, headers=own) for address, own in requests}

    assert [address for address, reply in replies.items() if reply.is_error] == []
    leads = [reply.headers.get("Location", "") for reply in replies.values()]
    assert [address for address in leads if address.startswith("/sign-in/?next=")] == []
    kinds = {reply.headers.get("Content-Type", "").partition(";")[0] for reply in replies.values()}
    assert kinds >= {"application/pdf", "image/png", "text/calendar", "text/csv"}
    assert download.log.read_text().endswith("Ctrl-C stops the server.\n")
