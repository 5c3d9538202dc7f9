"""Events to print, and where on the page things end up."""

import datetime
from io import BytesIO

import pypdfium2
from PIL import Image

from tests.support.building import ORGANISER, SHORT, draw, new_event, save
from tournaments.models import Event, Player
from tournaments.services import history, players

SITE = "http://hall.test:8000"
NAMES = ["Åse Bø", "Øyvind Li", "Zara Moe", "Ærle Dahl", "Anna Vik", "Per Aas"]
MM = 72 / 25.4


def named_event(owner, names=NAMES, **options):
    event = new_event(owner, 0, **{"language": "en", "rules": SHORT} | options)
    field = [Player(name=name, club="Selbu BK", number=0) for name in names]
    players.enter(event, field, by=ORGANISER)
    return changed(event, date=datetime.date(2027, 3, 6), venue="Selbuhallen")


def changed(event, **fields):
    Event.objects.filter(pk=event.pk).update(**fields)
    event.refresh_from_db()
    history.add(event, ORGANISER, "edited")
    return event


def played_event(owner, **options):
    """Table 1 ends 34, 20, 10. Table 2 has played one round and stands 10, 10, 0."""
    event = named_event(owner, **options)
    one, two = draw(event, tables=[[1, 2, 3], [4, 5, 6]])
    save(one, 1, [1, 0, 1], [1, 0, 0])
    save(one, 2, [0, 0, 0], [0, 0, 2])
    save(one, 3, [3, 1, 0], [3, 0, 0])
    save(two, 1, [0, 0, 0], [0, 0, 1])
    event.refresh_from_db()
    return event


def picture(size=(80, 40), kind="PNG"):
    Image.new("RGB", size, "red").save(saved := BytesIO(), kind)
    return saved.getvalue()


def fetch(client, address):
    """Follows the progress page, as a browser does."""
    response = client.get(address, follow=True)
    while response.status_code == 202:
        response = client.get(response["Refresh"].partition("url=")[2])
    return response


def places_of(pdf, text):
    """Left, top, right and bottom of each `text` on the first page, in mm from its top left."""
    page = pypdfium2.PdfDocument(pdf)[0]
    letters = page.get_textpage()
    search, found = letters.search(text, match_case=True), []
    while hit := search.get_next():
        left, bottom, right, top = letters.get_charbox(hit[0])
        height = page.get_height()
        found.append(tuple(x / MM for x in (left, height - top, right, height - bottom)))
    return found
