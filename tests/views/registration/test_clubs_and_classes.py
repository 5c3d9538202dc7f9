from tests.support.building import BY, change, new_event, player
from tests.support.registering import entered
from tests.support.replies import text, undo_address, words
from tournaments.importing.entry_list import read_entry_list
from tournaments.players import editing, entering, privacy, sign_ups
from tournaments.players.list_comparison import compare

PLAYERS = "/o/selbu-open/players/"
CLUBS, SIGN_UP = f"{PLAYERS}clubs/", "/e/selbu-open/sign-up/"
MERGE = {"club": "Selbu", "into": "Selbu BK"}


def with_clubs(owner, *people):
    event = new_event(owner, 0)
    for name, club in (("Åse Vik", "Selbu BK"), ("Ola Lien", "Selbu BK"), *people):
        entering.add_player(event, name, club, **BY)
    return event


def test_likely_pairs_are_only_suggested_and_a_merge_can_be_undone(pages, organiser):
    event = with_clubs(organiser, ("Siv Moen", "Selbu"), ("Tor Aas", "selbu"))
    assert "some look alike" in text(pages, PLAYERS)
    assert "Are these the same club? Selbu BK (2) · Selbu (2)" in text(pages, CLUBS)
    before = entered(event, "club")
    assert before == ["Selbu BK", "Selbu BK", "Selbu", "selbu"]

    merged = pages.post(CLUBS, MERGE, follow=True)
    assert entered(event, "club") == ["Selbu BK"] * 4
    assert "Are these the same club?" not in merged.text
    assert "Nobody is in the club “Selbu”" in pages.post(CLUBS, MERGE).text
    assert "two different clubs" in pages.post(CLUBS, MERGE | {"club": "selbu bk"}).text

    pages.post(undo_address(merged))
    assert entered(event, "club") == before


def test_namesakes_share_a_club_only_after_a_yes(pages, organiser):
    event = with_clubs(organiser, ("Ola Lien", "Selbu"))
    labels = ["Åse Vik", "Ola Lien (Selbu BK)", "Ola Lien (Selbu)"]

    assert "same name: Ola Lien (#3) and Ola Lien (#2)" in words(pages.post(CLUBS, MERGE).text)
    assert entered(event, "label") == labels

    merged = pages.post(CLUBS, MERGE | {"namesakes": ""}, follow=True)
    assert entered(event, "label") == ["Åse Vik", "Ola Lien (#2)", "Ola Lien (#3)"]
    pages.post(undo_address(merged))
    assert entered(event, "label") == labels


def test_an_undo_leaves_a_club_that_has_been_changed_again(pages, organiser):
    event = with_clubs(organiser, ("Siv Moen", "Selbu"), ("Tor Aas", "Selbu"))
    merged = pages.post(CLUBS, MERGE, follow=True)
    editing.edit(player(event, 4), club="Flora", **BY)

    assert "left as they are: Tor Aas" in pages.post(undo_address(merged), follow=True).text
    assert entered(event, "club")[2:] == ["Selbu", "Flora"]


def test_a_list_with_the_old_spelling_enters_nobody_twice(pages, organiser):
    event = with_clubs(organiser, ("Ola Lien", "Selbu"), ("Siv Moen", "Selbu"))
    pages.post(CLUBS, MERGE | {"namesakes": ""})
    rows = "Name,Club,Status\nOla Lien,Selbu BK,\nOla Lien,Selbu,\nSiv Moen,Selbu,Cancelled\n"

    found = compare(event, read_entry_list(rows.encode()))

    assert [[one.number for one in line.known] for line in found.lines] == [[2], [3], [4]]
    privacy.anonymise(player(event, 4), **BY)
    assert entered(event, "merged_club") == ["", "", "Selbu", ""]


def test_players_join_and_leave_a_class_and_keep_their_others(pages, organiser):
    event = new_event(organiser, 3)
    editing.edit(player(event, 1), category="Veteran", **BY)

    def apply(action, category):
        sent = {"action": action, "category": category, "chosen": [1, 2]}
        return pages.post(f"{PLAYERS}chosen/", sent, follow=True)

    apply("join_class", "Dame")
    assert entered(event, "category") == ["Veteran, Dame", "Dame", ""]
    assert "at most 100 characters in all" in apply("join_class", "x" * 90).text
    assert "Write the name of the class." in apply("join_class", ",").text
    left = apply("leave_class", "dame")
    assert entered(event, "category") == ["Veteran", "", ""]
    pages.post(undo_address(left))
    assert entered(event, "category") == ["Veteran, Dame", "Dame", ""]


def test_sign_up_asks_for_classes_and_they_follow_from_the_waiting_list(pages, visitor, organiser):
    event = new_event(organiser, 0)
    pages.post(f"{PLAYERS}sign-ups/", {"open": "on", "cap": 1, "classes": ""})
    assert "Classes" not in text(visitor, SIGN_UP)
    pages.post(f"{PLAYERS}sign-ups/", {"open": "on", "cap": 1, "classes": "Veteran,Dame"})
    assert "Classes Veteran Dame" in text(visitor, SIGN_UP)

    def sign_up(name, *classes):
        sent = {"name": name, "category": classes, "key": name.ljust(22, "x")}
        return words(visitor.post(SIGN_UP, sent, format="multipart", follow=True).text)

    assert "Class: Veteran, Dame" in sign_up("Siv", "Veteran", "Dame")
    assert "Junior is not one of the available choices" in sign_up("Ola", "Junior")
    assert "waiting list" in sign_up("Liv", "Dame")
    sign_up("Tor", "Veteran")
    sign_ups.set_terms(event, open=True, closes_at=None, cap=2, **BY)
    entering.add_player(event, "Tor", **BY)
    assert entered(event, "category") == ["Veteran, Dame", "Dame", "Veteran"]

    change(event, classes="")
    assert "Classes Dame Veteran" in text(visitor, SIGN_UP)
