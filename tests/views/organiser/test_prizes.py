from tests.support.building import BY, new_event
from tests.support.groups import adjust
from tests.support.prize_day import PRIZES, prize_day
from tests.support.replies import text, undo_address, words
from tournaments.events import finishing, hall
from tournaments.events.prizes import set_prizes

PAGE = "/o/selbu-open/settings/prizes/"


def listed(event):
    return list(event.prizes.values_list("title", "among", "name", "places"))


def test_the_usual_list_has_the_classes_and_clubs_of_the_event(pages, organiser):
    event = prize_day(organiser, [], language="nb")
    assert "Start from the usual list" in text(pages, PAGE)

    pages.post(f"{PAGE}usual/")
    again = pages.post(f"{PAGE}usual/", headers={"Referer": PAGE}, follow=True)

    assert listed(event) == [
        ("Sammenlagt", "everyone", "", 3),
        ("Dame", "class", "Dame", 1),
        ("Veteran", "class", "Veteran", 1),
        ("Klubbkamp", "clubs", "", 1),
    ]
    page = words(again.text)
    assert "“Sammenlagt” is on the prize list already." in page
    assert "A place is shared, so you need 1 prize more." in page
    assert "Player 6 has another prize, so the next in line moves up." in page
    assert "“Flora” and “Flora BK” count as two clubs." in page


def test_the_usual_list_has_the_lower_finals_before_they_are_drawn(pages, organiser):
    stages = [{"sitting_count": 1}, {"sitting_count": 1, "cut": 4, "groups": [4, None]}]
    event = new_event(organiser, 12, stages=stages, language="en")
    pages.post(f"{PAGE}usual/")
    assert listed(event)[1:] == [("B final", "group", "B", 1), ("C final", "group", "C", 1)]


def test_a_prize_is_added_changed_moved_removed_and_brought_back(pages, organiser):
    event = prize_day(organiser)
    cup, veteran, *_others = event.prizes.all()
    new = {"part": "prize", "contest": "class:Dame", "places": 2, "title": ""}

    assert 'value="Kept"' in pages.post(PAGE, new | {"places": 0, "title": "Kept"}).text
    pages.post(PAGE, new)
    pages.post(f"{PAGE}{cup.pk}/", {"contest": "everyone:", "places": 3, "title": "NM"})
    for _click in range(2):
        pages.post(f"{PAGE}{veteran.pk}/move/", {"to": 3})
    after = listed(event)
    assert [row[0] for row in after] == ["NM", "Best woman", "Best veteran", "Best club", "Dame"]
    assert (after[0][3], after[4]) == (3, ("Dame", "class", "Dame", 2))

    removed = pages.post(f"{PAGE}{veteran.pk}/remove/", follow=True)
    assert "“Best veteran” is removed." in removed.text
    assert listed(event) == after[:2] + after[3:]
    pages.post(undo_address(removed))
    assert listed(event) == after

    pages.post(PAGE, {"part": "terms", "club_size": 4})
    event.refresh_from_db()
    assert (event.club_size, event.one_prize_each) == (4, False)


def test_only_a_new_title_leaves_the_ceremony_where_it_is(pages, organiser):
    event = prize_day(organiser)
    finishing.finish(event, **BY)
    hall.show_podium(event, 3, **BY)
    cup = event.prizes.first()

    def step_after(**changes):
        pages.post(
            f"{PAGE}{cup.pk}/", {"contest": "everyone:", "places": 2, "title": "NM", **changes}
        )
        event.refresh_from_db()
        return event.podium_step

    assert step_after() == 3
    assert step_after(places=1) == 0


def test_a_split_club_is_named_before_the_diplomas_only_where_clubs_win_a_prize(pages, organiser):
    finishing.finish(event := prize_day(organiser), **BY)
    warning = "“Flora” and “Flora BK” count as two clubs."
    assert warning in text(pages, "/o/selbu-open/")

    set_prizes(event, PRIZES[:1], **BY)
    control = text(pages, "/o/selbu-open/")
    assert warning not in control
    assert "Print the list for handing out The ceremony" in control


def test_a_correction_after_the_finish_names_the_prizes_that_have_other_winners(pages, organiser):
    event = prize_day(organiser)
    finishing.finish(event, **BY)
    sitting = event.sittings.get()
    adjust(sitting, 4, -1)
    set_prizes(event, PRIZES[:3], **BY)
    assert "changed since" not in text(pages, "/o/selbu-open/")

    # Player 6 takes second place from player 5, and player 8 is then the best veteran left.
    adjust(sitting, 5, -3)
    adjust(sitting, 2, -1)

    assert "was finished: The cup and Best veteran. Print" in text(pages, "/o/selbu-open/")


def test_without_a_list_a_changed_podium_is_pointed_out(pages, organiser):
    event = prize_day(organiser, [])
    finishing.finish(event, **BY)
    adjust(event.sittings.get(), 4, 1)
    assert "changed since" not in text(pages, "/o/selbu-open/")
    adjust(event.sittings.get(), 2, -1)
    assert "The podium has changed since" in text(pages, "/o/selbu-open/")
