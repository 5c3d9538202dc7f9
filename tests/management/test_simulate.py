import pytest
from django.core.management import CommandError

from tests.support.commands import printed
from tournaments.models import Event, Round
from tournaments.standings.ranking import standings


def simulate(*arguments):
    return Event.objects.get(slug=printed("simulate", *arguments).removesuffix("\n"))


def test_a_whole_event_is_played_and_finished(organiser):
    event = simulate("--players", 7, "--sittings", 2, "--rules", "v2")
    assert Round.objects.exclude(tricks=None).count() == 2 * (13 + 17)
    assert event.finished_at
    assert not event.tables.filter(confirmed_at=None).exists()
    assert event.members.get().user == organiser


def test_the_same_seed_plays_the_same_event(db):
    one, other = (
        simulate("--players", 4, "--sittings", 1, "--seed", 5, "--owner", "per") for _ in "12"
    )
    assert (one.slug, other.slug) == ("simulation-5", "simulation-5-2")
    assert standings(one).result == standings(other).result
    assert standings(one).result[0].figures.points > 0


def test_live_play_waits_between_rounds(db, monkeypatch):
    seen = []
    monkeypatch.setattr("time.sleep", lambda _seconds: seen.append(Round.objects.count()))
    simulate("--players", 8, "--sittings", 1, "--live")
    assert seen == list(range(2, 41, 2))


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["--players", 1], "2 to 5,000"), (["--players", 5000, "--sittings", 11], "250,000 rounds")],
)
def test_what_cannot_be_played_is_refused_before_anything_is_stored(db, arguments, cause):
    with pytest.raises(CommandError, match=cause):
        simulate(*arguments)
    assert not Event.objects.exists()
