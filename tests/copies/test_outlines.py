"""A change that is not a sheet's is sent without the rounds and history that the copy holds."""

import gzip

import msgspec
import pytest

from tests.guards.scene import GAME, Scene
from tests.support.building import BY, change, draw, save
from tests.support.copies import contents, deliver, follow_here
from tournaments.archiving.export import archive_of
from tournaments.copies import format, links, packing, sending
from tournaments.draws import clocks, publishing, reseating
from tournaments.models import Event, Follower, Round
from tournaments.players import editing, privacy, removing
from tournaments.sheets import adjustments, confirming, corrections, paper

pytestmark = pytest.mark.usefixtures("db", "short_line")


def rename(scene):
    editing.edit(scene.player(2), name="Siv Moen", **BY)


def draw_ahead(scene):
    return draw(scene.event, force=True, seed=1)


def take_back(scene):
    publishing.take_back(scene.event.sittings.last(), **BY)


STEPS = (
    rename,
    lambda scene: editing.edit(scene.player(3), note="Paid twice", apart=[1], **BY),
    lambda scene: (save(scene.tables[0], 2, *GAME[1]), clocks.pause(scene.sitting, **BY)),
    lambda scene: removing.remove(scene.event, [900], **BY),
    lambda scene: reseating.swap(scene.sitting, scene.player(17), scene.player(18), **BY),
    # As printing the cards does.
    lambda scene: (scene.event.tables.update(reprint=True), clocks.resume(scene.sitting, **BY)),
    lambda scene: corrections.replace_key(scene.tables[1], **BY),
    lambda scene: (
        confirming.confirm(scene.event.tables.get(sitting__number=1, number=2), **BY),
        adjustments.adjust(scene.sitting, scene.player(5), 2, "Misdeal", **BY),
        corrections.reset_sheet(scene.tables[0], reason="Wrong table", **BY),
        change(scene.event, venue="The barn"),
    ),
    lambda scene: paper.set_on_paper(draw_ahead(scene)[0], True, **BY),
    take_back,
)


def record(scene, *steps):
    """Gives a spare's link, and the sendings after each step from a home that is then gone."""
    change(scene.event, home_secret="s" * 22)
    follower, sendings = Follower(event=scene.event, kind="spare"), []
    for step in (lambda scene: None, *steps):
        step(scene)
        follower.advance_to(sent := packing.pack(follower))
        sendings.append((sent, contents(scene.event)))
    Event.objects.all().delete()
    return links.make_link(scene.owner, "spare"), sendings


def test_a_spare_equals_its_home_after_each_outline_and_keeps_its_old_rows():
    link, ((whole, _held), *sendings) = record(Scene(), *STEPS)
    deliver(link, whole)
    rows = Round.objects.filter(table__sitting__number=1), link.event.changes.all()[:20]
    assert b'"bids"' not in gzip.decompress(format.encode(sendings[0][0]))
    for index, (sent, held) in enumerate(sendings):
        before = [list(one.values_list("pk")) for one in rows]
        for _time in range(2):
            assert sent.outline
            assert not deliver(link, sent).wants_whole, index
            assert contents(link.event) == held, index
        assert index > 4 or [list(one.values_list("pk")) for one in rows] == before


@pytest.mark.parametrize("visibility", ["live", "confirmed", "hidden"])
def test_outlines_give_a_public_copy_what_the_whole_would(short_line, visibility):
    def shown():
        archive = archive_of(Event.objects.get(pk=copy.pk))
        for table in (table for sitting in archive.sittings for table in sitting.tables):
            table.key = table.code = table.revision = None
        return archive.players, archive.sittings, archive.adjustments, archive.results

    scene = Scene()
    change(scene.event, visibility=visibility)
    follower, copy = follow_here(scene.event)
    for step in STEPS[:-1]:
        step(scene)
        sending.update(follower)
    assert sum(bool(format.decode(body).whole) for body in short_line) == 1
    by_outlines, follower.structure_digest = shown(), ""
    sending.update(follower)
    assert shown() == by_outlines


def test_scores_that_are_hidden_again_leave_a_public_copy():
    scene = Scene()
    follower, copy = follow_here(scene.event)
    for visibility, rounds in (("hidden", 0), ("confirmed", 3), ("live", 18)):
        change(scene.event, visibility=visibility)
        sending.update(follower)
        assert Round.objects.filter(table__event=copy).count() == rounds


def test_anonymising_reaches_a_spares_history():
    link, sendings = record(
        Scene(),
        rename,
        lambda scene: adjustments.adjust(scene.sitting, scene.player(1), 2, "Siv Moen saw", **BY),
        lambda scene: privacy.anonymise(scene.player(2), **BY),
    )
    named = []
    for sent, _held in sendings:
        deliver(link, sent)
        named.append(link.event.changes.filter(reason__contains="Moen").count())
    assert named == [0, 0, 1, 0]


def test_an_outline_that_does_not_fit_is_not_applied_in_part():
    link, ((whole, held), (first, _), (second, _)) = record(Scene(), rename, STEPS[2])
    assert deliver(link, first).wants_whole
    deliver(link, whole)
    assert deliver(link, second).wants_whole
    archive = msgspec.json.decode(first.outline.rest.archive)
    archive["sittings"][0]["tables"][0]["seats"][0]["points"] += 1
    first.outline.rest.archive = msgspec.Raw(msgspec.json.encode(archive))
    assert deliver(link, first).wants_whole
    assert contents(link.event) == held


def test_a_spare_asks_for_the_whole_if_a_table_with_a_history_was_drawn_anew():
    steps = STEPS[-2], lambda scene: (take_back(scene), draw_ahead(scene))
    link, ((whole, _), (drawn, held), (again, _)) = record(Scene(), *steps)
    assert [deliver(link, sent).wants_whole for sent in (whole, drawn, again)] == [0, 0, 1]
    assert contents(link.event) == held
