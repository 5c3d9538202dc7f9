import re

import httpx
from django.conf import settings
from django.templatetags.static import static

from tournaments.site.static_hash import static_hash


def test_a_pages_files_are_compressed_once_and_kept_for_good(server):
    with httpx.Client(base_url=server, trust_env=False) as browser:
        page = browser.get("/").text
        files = re.findall(r'"(/static/[^"]+\.(?:css|js)|/words\.js[^"]*)"', page)
        assert len(files) > 5
        for file in files:
            first, again = browser.get(file), browser.get(file)
            assert "immutable" in first.headers["Cache-Control"]
            assert first.headers["Content-Encoding"] == "gzip"
            # Django pads what it compresses by lot, and these are the very same bytes.
            assert first.headers["Content-Length"] == again.headers["Content-Length"]
            assert browser.get(file, headers={"Accept-Encoding": "identity"}).text == again.text


def test_the_words_are_those_of_the_language_in_the_address(server):
    def words(query, language):
        headers = {"Accept-Language": language}
        return httpx.get(f"{server}/words.js?{query}", headers=headers, trust_env=False).text

    assert "Lagret" in words(f"nb-{settings.STATIC_HASH}", "en")
    assert "Lagret" not in words(f"en-{settings.STATIC_HASH}", "nb")
    assert "Lagret" in words("nb", "nb")
    assert "Lagret" not in words("nb", "en")


def test_an_older_page_gets_todays_file_but_may_not_keep_it(client):
    today = b"".join(client.get(static("css/base.css")))
    for address in ("/static/css/base.css", "/static/00000000/css/base.css"):
        reply = client.get(address)
        assert b"".join(reply) == today
        assert "immutable" not in reply["Cache-Control"]
    assert "immutable" not in client.get(static("css/none.css")).get("Cache-Control", "")


def test_the_hash_follows_every_file(tmp_path):
    hashes = {static_hash(tmp_path)}
    for name in ("static/js/host/main.js", "locale/nb/LC_MESSAGES/djangojs.mo"):
        (tmp_path / name).parent.mkdir(parents=True)
        for text in ("one", "other"):
            (tmp_path / name).write_text(text)
            hashes.add(static_hash(tmp_path))
    assert len(hashes) == 5
