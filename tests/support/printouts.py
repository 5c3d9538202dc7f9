"""Events with real names and a venue, to print and to export."""

import datetime
from io import BytesIO

from PIL import Image

from tests.support.building import ORGANISER, SHORT, change, draw, new_event, save
from tournaments.models import Player
from tournaments.players import entering

SITE = "http://hall.test:8000"
NAMES = ["Åse Bø", "Øyvind Li", "Zara Moe", "Ærle Dahl", "Anna Vik", "Per Aas"]


def named_event(owner, names=NAMES, **options):
    event = new_event(owner, 0, **{"language": "en", "rules": SHORT} | options)
    field = [Player(name=name, club="Selbu BK", number=0) for name in names]
    entering.enter(event, field, by=ORGANISER)
    change(event, date=datetime.date(2027, 3, 6), venue="Selbuhallen")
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
