import re

import pytest

from tests.support.building import draw, new_event
from tests.support.catalogues import catalogue

GUIDES = ("/help/", "/help/table/")


@pytest.mark.parametrize(("language", "quoted"), [("en", "“(.+?)”"), ("nb", "«(.+?)»")])
@pytest.mark.parametrize("address", GUIDES)
def test_a_guide_is_open_to_all_and_names_only_buttons_that_exist(
    visitor, address, language, quoted
):
    page = visitor.get(address, headers={"Accept-Language": language}).text
    entries = catalogue("django") + catalogue("djangojs")
    labels = {entry.msgid if language == "en" else entry.msgstr for entry in entries}
    named = set(re.findall(quoted, page))
    assert len(named) >= 5
    assert named - labels == set()


def test_organisers_and_hosts_each_have_a_link_to_their_own_guide(pages, organiser):
    table = draw(new_event(organiser))[0]
    assert 'href="/help/"' in pages.get("/o/selbu-open/").text
    assert 'href="/help/table/"' in pages.get(f"/t/{table.key}/").text
