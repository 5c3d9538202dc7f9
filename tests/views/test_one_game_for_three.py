"""Someone who holds one game for three sees nothing of series, groups or copies."""

import re
from urllib.parse import urljoin, urlsplit

import pytest
from django.urls import resolve
from lxml import html

from tests.support.building import ORGANISER, draw, new_event, play
from tournaments.events import finishing
from tournaments.models import Event, Player
from tournaments.players import entering

WORDS = {
    "en": r"[Ss]eries|[Ss]eason|[Rr]oster|[Gg]roup|B final|[Ss]pare|public copy|copies|server to",
    "nb": r"[Ss]erie|[Ss]esong|[Pp]ulje|B-finale|[Rr]eservemaskin|lig kopi|\bkopier\b|til salen",
}
# Not on the screen until it is opened, or until a championship is chosen.
FOLDED = '//details[not(@open)]/*[not(self::summary)] | //*[@class="of-championship"] | //script'
# These are opened to get more than one game: the manual, a final, and an event from elsewhere.
BEYOND = {"organiser_guide", "new_stage", "load_archive"}


def shown(markup):
    page = html.fromstring(markup)
    for hidden in page.xpath(FOLDED):
        hidden.drop_tree()
    return page


def walk(client, *starts):
    """The text of these pages and of all that they link to, by route."""
    texts = {}

    def read(address):
        reply = client.get(address, follow=True)
        assert reply.status_code == 200, address
        if not reply["Content-Type"].startswith("text/html"):
            return []
        page = shown(reply.text)
        texts[resolve(address).view_name] = " ".join(" ".join(page.itertext()).split())
        return [urlsplit(urljoin(address, link)).path for link in page.xpath("//a/@href")]

    for address in sorted({link for start in starts for link in read(start)} - set(starts)):
        if "." not in address and resolve(address).view_name not in BEYOND:
            read(address)
    return texts


@pytest.mark.parametrize("language", WORDS)
def test_from_the_first_start_to_the_finished_game(first, language):
    first.defaults["HTTP_ACCEPT_LANGUAGE"] = language
    seen, routes = set(), set()

    def look(*starts):
        for route, text in walk(first, *starts).items():
            routes.add(route)
            hits = re.finditer(f".{{0,30}}({WORDS[language]}).{{0,30}}", text)
            seen.update((route, hit[0]) for hit in hits)

    look("/", "/o/")
    form = dict(html.fromstring(first.get("/new/").text).xpath("//main//form")[0].form_values())
    first.post("/new/", form | {"name": "Hytta", "format": "game"})
    event = Event.objects.get()
    look("/o/hytta/")
    names = ("Åse Lien", "Ola Berg", "Kari Moe")
    entering.enter(event, [Player(name=name, number=0) for name in names], by=ORGANISER)
    first.post("/o/hytta/draft/draw/")
    look("/o/hytta/", "/o/hytta/draft/")
    [table] = draw(event)
    look("/o/hytta/", "/e/hytta/", f"/t/{table.key}/")
    play(table)
    look("/o/hytta/")
    finishing.finish(event, by=ORGANISER)
    look("/o/", "/o/hytta/", "/e/hytta/", "/o/hytta/settings/")

    assert seen == set()
    assert routes >= {"new_event", "players", "draft", "archive", "prints", "hall", "public_player"}


def test_an_empty_site_still_leads_to_a_season_and_to_being_a_spare(first):
    folded = html.fromstring(first.get("/o/").text).xpath("//main//details")[0]
    assert folded.findtext("summary") == "For clubs and large events"
    assert [first.get(link).resolver_match.view_name for link in folded.xpath(".//@href")] == [
        "new_series",
        "copies",
    ]


@pytest.mark.parametrize(("players", "offered"), [(7, False), (8, True)])
def test_copies_are_in_sight_from_two_tables_on(pages, organiser, players, offered):
    new_event(organiser, players, stages=[{"sitting_count": 1}])
    for address in ("/o/selbu-open/", "/o/selbu-open/archive/"):
        text = shown(pages.get(address).text).text_content()
        assert ("Spare and public copy" in text) == offered
