from datetime import timedelta

from tests.support.building import BY, change
from tests.support.seasons import ANNE, BERIT, CATO, VIGDIS, held_night, import_night, new_night
from tests.support.storage import queries
from tournaments.events import finishing, screens
from tournaments.models import Event, Series
from tournaments.models.events import new_stamp
from tournaments.series.details import create_series
from tournaments.series.imported import Result, store_nights

SERIES = "/api/v1/series/selbu/"


def code(reply):
    return reply.status_code, reply.json()["errors"][0]["code"], reply.json()["errors"][0]["attr"]


def test_a_series_from_its_creation_to_its_table(api, visitor, organiser):
    sent = {"name": "Selbu BK", "slug": "selbu", "measure": "share", "best": 8, "minimum": 0}
    made = api.post("/api/v1/series/", sent, format="json")
    assert (made.status_code, made.json(), api.get(SERIES).json()) == (201, sent, sent)
    assert code(api.post("/api/v1/series/", sent, format="json")) == (400, "unique", "slug")
    assert code(api.patch(SERIES, {"best": 0}, format="json")) == (400, "min_value", "best")
    assert api.patch(SERIES, {"best": 1}, format="json").json() == sent | {"best": 1}

    earlier = held_night(organiser, None, 6, {ANNE: 4, BERIT: 3, CATO: 2, VIGDIS: 1})
    address = f"/api/v1/events/{earlier.slug}/"
    assert api.patch(address, {"series": "selbu"}, format="json").json()["series"] == "selbu"
    import_night(Series.objects.get(), 13, {BERIT: 1, ANNE: 1})
    assert visitor.get(f"{SERIES}standings/").json()["rows"][1] == {
        "rank": 2,
        "person": 2,
        "name": BERIT,
        "club": "",
        "score": 66.6667,
        "played": 2,
        "results": [
            {"date": "2026-01-06", "score": 66.6667, "counts": True},
            {"date": "2026-01-13", "score": 50, "counts": False},
        ],
    }

    night = api.post(f"{SERIES}next/", {"date": "2026-01-20"}, format="json")
    assert (night.status_code, night.json()["series"]) == (201, "selbu")
    listed = api.get(f"/api/v1/events/{night.json()['slug']}/players/").json()
    assert [(one["name"], one["checked_in"]) for one in listed] == [
        (name, False) for name in (ANNE, BERIT, CATO, VIGDIS)
    ]
    assert api.patch(address, {"series": None}, format="json").json()["series"] is None
    assert [row["score"] for row in visitor.get(f"{SERIES}standings/").json()["rows"]] == [50, 50]


def test_only_a_series_of_ones_own_takes_an_event_and_a_refusal_stores_nothing(
    api, organiser, stranger
):
    create_series(stranger, "Tydal")
    create_series(organiser, "Selbu")
    refused = api.post("/api/v1/events/", {"name": "Night", "series": "tydal"}, format="json")
    assert (code(refused), Event.objects.count()) == ((400, "does_not_exist", "series"), 0)
    made = api.post("/api/v1/events/", {"name": "Night", "series": "selbu"}, format="json").json()
    faulty = api.patch("/api/v1/events/night/", {"series": None, "table_size": 7}, format="json")
    assert (faulty.status_code, Event.objects.get().series.slug) == (400, made["series"])
    assert api.get("/api/v1/series/tydal/").status_code == 404


def test_people_are_merged_and_parted(api, organiser):
    series = create_series(organiser, "Selbu")
    import_night(series, 6, {VIGDIS: 1})
    new_night(organiser, series, 13, ["Vigdis Wold"])
    (question,) = api.get(f"{SERIES}questions/").json()
    assert (question["newcomer"]["person"], question["known"]["name"]) == (2, VIGDIS)
    api.post(f"{SERIES}questions/{question['id']}/", {"same": True}, format="json")
    assert [one["merged_into"] for one in api.get(f"{SERIES}people/").json()] == [None, 1]
    assert api.delete(f"{SERIES}people/2/merge/").json()["merged_into"] is None
    assert code(api.delete(f"{SERIES}people/2/merge/")) == (409, "not_merged", None)


def test_two_hidden_results_look_the_same_at_every_public_address(
    visitor, api, organiser, data_folder
):
    series = create_series(organiser, "Selbu")
    held_night(organiser, series, 6, {ANNE: 6, BERIT: 4})
    addresses = ["/s/selbu/", f"{SERIES}standings/", *(f"/s/selbu/person/{n}/" for n in (1, 2, 3))]
    addresses += ["/s/selbu/results.pdf?browser", "/s/selbu/season.csv"]

    def seen():
        return [visitor.get(address).text for address in addresses]

    hidden = held_night(organiser, series, 13, {ANNE: 9, BERIT: 1}, visibility="hidden")
    one = seen()
    finishing.delete_event(hidden)
    hidden = held_night(organiser, series, 13, {ANNE: 0, BERIT: 3, CATO: 7}, visibility="hidden")
    # What is kept for an organiser must not be served to anyone else.
    assert api.get(addresses[1]).json()["rows"][1]["name"] == CATO
    assert seen() == one
    change(hidden, visibility="live")
    assert all(before != now for before, now in zip(one, seen(), strict=True))


def test_a_hundred_nights_take_as_many_queries_as_ten(pages, visitor, api, organiser):
    series = create_series(organiser, "Selbu")
    held = held_night(organiser, series, 1, {ANNE: 6, BERIT: 4})
    screens.hold_result(held, False, **BY)

    def counts(nights):
        while series.events.count() < nights // 5:
            number = series.events.count() + 1
            held_night(organiser, series, number % 28 + 1, {ANNE: 6, BERIT: 4})
        days = {
            held.date - timedelta(days): [Result(ANNE, "", 1)] for days in range(nights * 4 // 5)
        }
        store_nights(series, days)
        asking = [
            (visitor, path) for path in ("/s/selbu/", "/s/selbu/person/1/", f"{SERIES}standings/")
        ]
        asking += [
            (pages, f"/series/selbu/{path}") for path in ("", "roster/", "roster/1/", "settings/")
        ]
        asking += [
            (visitor, "/s/selbu/results.pdf?browser"),
            (visitor, f"/e/{held.slug}/hall/"),
            (visitor, "/s/selbu/season.csv"),
        ]
        found = []
        for client, path in [*asking, (pages, "/o/"), (api, SERIES)]:
            # So that nothing is answered from a cache.
            for event in series.events.all():
                series.events.filter(pk=event.pk).update(stamp=new_stamp())
            found.append(queries(client.get, path))
        return [
            *found,
            queries(api.post, f"{SERIES}next/", {"date": f"{2000 + nights}-01-01"}, format="json"),
        ]

    assert counts(10) == counts(100)
