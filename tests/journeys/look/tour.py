"""The address of every page, in each of the states that look different."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from types import SimpleNamespace

from django.template.loader import render_to_string
from django.test import RequestFactory
from django.urls import reverse
from django.utils import timezone, translation

from tests.journeys.look import showcase, states
from tests.support.building import BY, change, draw, new_event
from tests.support.copies import NOWHERE
from tests.support.hand_over import lock
from tests.support.shared_codes import shared_address
from tournaments.accounts import invitations
from tournaments.backups import chosen, local
from tournaments.backups.folder import Trigger
from tournaments.copies.links import address_of, make_link
from tournaments.core import history
from tournaments.events import screens
from tournaments.exporting.web_page import web_page
from tournaments.models import Action, Event, Role
from tournaments.printing.pdf_cache import NotReady
from tournaments.series.details import create_series
from tournaments.series.events import set_series
from tournaments.sheets.adjustments import adjust
from tournaments.views.readiness import _signer

_OF_AN_EVENT = (
    "control",
    "settings",
    "event_rules",
    "copy_event",
    "members",
    "delete_event",
    "archive",
    "followers",
    "take_to_hall",
    "desk",
    "incidents",
    "prints",
    "hall_controls",
    "public_seating",
    "public_statistics",
    "public_rules",
    "public_programme",
    "programme",
    "everyone_is_here",
    "hall",
)
_OF_PRIZES = ("prizes", "clubs", "public_clubs", "public_prizes", "hall", "hall_controls")
_OF_THE_SITE = ("events", "new_event", "readiness", "backups", "load_archive", "copies")
_PRINTS_OF_AN_EVENT = ("print_results", "print_diplomas", "print_rules", "print_table_signs")
_PRINTS_OF_A_SITTING = (
    "print_sheets",
    "print_seating_by_name",
    "print_seating_by_table",
    "print_slips",
)

_BUTTONS = """
    change_port choose_address let_phones_in opened shut_phones_out stop_site
    add_to_series cancel_series_invitation invite_to_series part_person remove_organiser same_person
    call_in_reserve remove_reserve
    add_usual_prizes move_prize remove_prize
    admit answer_call cancel_member_invitation cancel_organiser_invitation card_saved change_clock
    change_players confirm_all delete_backups delete_demo draw drop_stage finish hall_podium
    invite_member invite_organiser language make_token mark_on_paper update_seating publish
    rank_by_placement remove_logo remove_member remove_player remove_sign_ups resume revoke_token
    sign_out start_demo swap_in_draft take_back tick undo undo_entry_change undo_incident
    remove_follower resume_sending revoke_copy_link send_on take_over
    follow_rival hand_back keep_here skip_in_demo
    close_protest reopen_protest set_shared_code
    undo_sheet_change hall_result hall_steer delay
"""
_FILES = """
    share_picture export_season own_place
    download_archive download_backup download_new_backup export health host_worker logo ask_spares
    phone_test_result print_blank_card words
"""
NOT_PAGES = {*_BUTTONS.split(), *_FILES.split()}


@dataclass(frozen=True)
class Stop:
    """`html` stands in for a reply that a browser would download, or leave at once."""

    address: str
    user: object = None
    status: int = 200
    states: Callable = states.as_opened
    html: str = ""


def tour(owner, stranger):
    """Builds the events, and returns the stops."""
    shown = SimpleNamespace(
        playing=showcase.under_way(owner),
        drafted=showcase.drafted(owner),
        empty=showcase.empty(owner),
        tied=showcase.tied(owner),
        final=showcase.in_the_final(owner),
        grouped=showcase.in_groups(owner),
        finished=showcase.finished(owner),
        seated=showcase.seated(owner),
        awarded=showcase.awarded(owner),
        played_out=showcase.played_out(owner),
        protested=showcase.protested(owner),
    )
    return [
        *(replace(stop, user=owner) for stop in (*_of_the_organiser(shown), *_of_prints(shown))),
        *_of_a_visitor(shown),
        *_without_a_printer(shown, owner),
        *_of_a_series(owner),
        *_of_the_hall(shown),
        *_of_copies(owner),
        *_of_a_lost_laptop(owner),
        *_of_a_hand_over(owner),
        _at("events", user=stranger, states=states.opening_the_menu),
        _at("backups", user=stranger),
        _at("events", user=stranger, states=states.trying_the_demo),
        *_of_the_laptop(owner, stranger),
    ]


def _of_the_organiser(shown):
    playing, drafted, final = shown.playing, shown.drafted, shown.final
    return [
        *(_at(route) for route in _OF_THE_SITE),
        _at("account", states=states.sending("#organisers button")),
        *(_at(route, playing.slug) for route in _OF_AN_EVENT),
        _at("players", playing.slug, states=states.ticking_a_row),
        _at("check_in", playing.slug, states=states.losing_a_tick),
        _at("walk_in", playing.slug, states=states.sending("main .primary")),
        *(_at(route, shown.empty.slug) for route in ("control", "public", "hall")),
        *(_at(route, drafted.slug) for route in ("control", "draft", "sign_ups")),
        _at("public", drafted.slug),
        _at("programme", shown.empty.slug),
        _at("import_players", drafted.slug, states=states.pasting_a_list),
        *(_at(route, shown.seated.slug) for route in ("control", "hall", "prints")),
        _at("control", shown.played_out.slug),
        *(_at(route, shown.finished.slug) for route in ("control", "public", "hall")),
        _at("hall_controls", shown.finished.slug),
        *(_at(route, shown.awarded.slug) for route in _OF_PRIZES),
        _at("prize", shown.awarded.slug, shown.awarded.prizes.first().pk),
        _at("prizes", shown.empty.slug),
        _at("draft", shown.tied.slug),
        *(_at(route, shown.grouped.slug) for route in ("draft", "public", "public_seating")),
        _at("stage", shown.grouped.slug, shown.grouped.stages.last().pk),
        _at("quick_totals", shown.tied.slug, 1, states=states.sending("[name=lot]")),
        _at("hall", final.slug),
        _at("stage", playing.slug, playing.stages.last().pk),
        _at("new_stage", playing.slug, 2),
        *(
            _at(route, playing.slug, 1)
            for route in (
                "player",
                "check_in_player",
                "anonymise",
                "public_player",
                "player_statistics",
            )
        ),
        _at("anonymise", shown.played_out.slug, 4),
        _at("quick_totals", playing.slug, 2),
        *(_at(route, shown.protested.slug) for route in ("control", "protests", "bids_made")),
        *(_at(route, playing.slug, 2, 1) for route in ("table", "public_sheet")),
        _at("type_card", final.slug, 2, 1, states=states.mistyping_a_card),
        _at("table", playing.slug, 1, 1),
        _at("table_totals", playing.slug, 2, 3),
    ]


def _of_the_hall(shown):
    held = [
        (shown.playing, 2, "clubs", None),
        # It keeps score on paper.
        (shown.playing, 3, "table", 3),
        (shown.playing, 4, "programme", None),
        (shown.drafted, 2, "code", None),
        (shown.finished, 2, "standings", None),
    ]
    for event, *steering in held:
        screens.steer(event, *steering, **BY)
    screens.hold_result(shown.finished, True, **BY)
    return [Stop(f"{reverse('hall', args=[event.slug])}?screen={n}") for event, n, *_ in held]


def _of_copies(owner):
    home, former, spare = (new_event(owner, 4, name=name) for name in ("Hjem", "Før", "Reserve"))
    now = timezone.now()
    for event, kind, state in (
        (home, "spare", {"fault": "unreachable", "sent_at": now}),
        (home, "public", {"slug": "hjem", "sent_at": now}),
        (former, "spare", {}),
    ):
        event.followers.create(link=address_of(NOWHERE, kind, "key"), kind=kind, **state)
    (table,) = draw(former)
    adjust(table.sitting, former.players.first(), -5, "Fargesvikt", **BY)
    Event.objects.filter(pk=former.pk).update(copy="former")
    Event.objects.filter(pk=spare.pk).update(copy="spare")
    owner.copy_links.create(kind="spare", key="used", event=spare, heard_at=now)
    make_link(owner, "spare")
    return [
        *(_at("control", event.slug, user=owner) for event in (home, former, spare)),
        *(_at("followers", event.slug, user=owner) for event in (home, former)),
        _at("players", spare.slug, user=owner),
    ]


def _of_a_hand_over(owner):
    locked, borrowed = (new_event(owner, 4, name=name) for name in ("Låst", "Lånt"))
    lock(locked)
    locked.loans.update(holder="1", rival="2")
    change(borrowed, home_secret="s" * 22)
    link = address_of(NOWHERE, "origin", "key")
    borrowed.followers.create(link=link, kind="public", paused="inherited")
    gone = [new_event(owner, 4, name=copy) for copy in ("return", "back", "recall")]
    for event in gone:
        event.followers.create(link=link, kind="public", slug="cup")
        Event.objects.filter(pk=event.pk).update(copy=event.name)
    return [
        *(_at("control", event.slug, user=owner) for event in gone),
        *(_at(route, gone[-1].slug, user=owner) for route in ("followers", "public")),
        *(_at(route, locked.slug, user=owner) for route in ("control", "unlock")),
        *(_at(route, borrowed.slug, user=owner) for route in ("control", "followers")),
    ]


def _of_a_lost_laptop(owner):
    """A series' night on the server that has unlocked it, and an event that has left."""
    unlocked, left = (new_event(owner, 4, name=name) for name in ("Låst opp", "Reist"))
    set_series(unlocked, series := create_series(owner, "Tydal"), **BY)
    for event in (unlocked, left):
        draw(event)
        address = shared_address(event)
    history.add(unlocked, BY["by"], Action.UNLOCKED)
    unlocked.tables.update(on_paper=True)
    Event.objects.filter(pk=unlocked.pk).update(generation=1)
    Event.objects.filter(pk=left.pk).update(copy="back")
    return [
        _at("control", unlocked.slug, user=owner),
        _at("anonymise", unlocked.slug, 1, user=owner),
        _at("delete_series", series.slug, user=owner),
        _at("table_codes", left.slug, user=owner),
        Stop(address),
    ]


def _of_the_laptop(owner, stranger):
    """Last, since phones are let in."""
    backups = [local.back_up(Trigger.PLAY) for _one in range(5)]
    waiting = chosen.choose(backups[0], backups[0].name)
    return [
        _at("reset_password"),
        _at("reset_password", states=states.opening_the_link),
        _at("laptop", user=stranger),
        _at("choose_backup", user=owner),
        _at("restore_backup", waiting.key, user=owner),
        _at("laptop", user=owner, states=states.running_the_laptop),
    ]


def _of_prints(shown):
    event, asked = shown.finished, RequestFactory().get("/")
    waiting = {"event": event, "progress": NotReady(pages_done=3, pages=15)}
    with translation.override("nb"):
        progress = render_to_string("printing/progress.html", waiting, asked)
        exported = web_page(shown.awarded).decode()
    in_browser = [
        *(_at(route, event.slug) for route in _PRINTS_OF_AN_EVENT),
        *(_at(route, shown.awarded.slug) for route in ("print_prizes", "print_clubs")),
        *(_at(route, event.slug, 2) for route in _PRINTS_OF_A_SITTING),
    ]
    return [
        # The warning that no phone can open cards printed from this address.
        _at("score_cards", shown.playing.slug, 2),
        _at("print_standings", event.slug, html=progress),
        _at("export_web_page", event.slug, html=exported),
        *(Stop(f"{stop.address}?tables=1") for stop in in_browser),
    ]


def _of_a_visitor(shown):
    playing, drafted = shown.playing, shown.drafted
    calling, done, _on_paper, waiting = playing.tables.filter(sitting__number=2)
    return [
        *(_at(route) for route in ("front", "organiser_guide", "host_guide")),
        _at("sign_in", states=states.sending("main .primary", {"username": "x", "password": "x"})),
        _at("join", invitations.invite(playing, Role.ORGANISER).key),
        _at("join", "used", status=404),
        _at("sign_up", drafted.slug),
        _at("own_sign_up", drafted.slug, showcase.SIGN_UP_KEY),
        _at("public", playing.slug, states=states.finding_oneself_offline),
        _at("print_results", shown.seated.slug, status=403),
        _at("enter_code", states=states.sending("main .primary")),
        *(_at("host", table.key) for table in (calling, done)),
        _at("host", shown.final.tables.get(sitting__number=2).key),
        _at("host", shown.played_out.tables.get().key, states=states.confirming),
        _at("host", waiting.key, states=states.keeping_score(waiting)),
        _at("phone_test", _signer().sign("code")),
        _at("public", "busy", html=render_to_string("busy.html", {"languages": ["nb", "en"]})),
        # Every other error has this one page, with a way back where there is one.
        _at("public", "no-such-event", status=404),
        _at("sign_in", states=states.sending("main .primary", {"csrfmiddlewaretoken": "old"})),
    ]


def _without_a_printer(shown, owner):
    return [
        _at("own_table"),
        _at("table_codes", shown.drafted.slug, user=owner),
        _at("table_codes", shown.playing.slug, user=owner),
        Stop(shared_address(shown.playing), states=states.picking_a_name("#own a")),
        Stop(shared_address(shown.finished), states=states.picking_a_name("#waiting")),
        _at("pick_name"),
    ]


def _of_a_series(owner):
    series, tonight = showcase.club(owner)
    slug, walk_in = series.slug, states.sending("main .primary", {"name": "Ase Odegard"})
    own = [
        _at("new_series"),
        *(_at(route, slug) for route in ("series", "roster", "series_settings", "new_season")),
        *(_at(route, slug, 2) for route in ("person", "anonymise_person")),
        _at("delete_series", slug),
        _at("print_season_diplomas", slug),
        _at("season", slug, series.seasons.last().pk),
        _at("remove_from_series", slug, tonight.pk),
        _at("import_nights", slug, states=states.pasting_past_nights),
        _at("imported_night", slug, series.imported_nights.first().pk),
        _at("qualifiers", showcase.to_qualify_for(owner).slug, states=states.taking_qualifiers),
        _at("remove_imported_night", slug, series.imported_nights.first().pk),
        _at("check_in", tonight.slug),
        _at("walk_in", tonight.slug, states=walk_in),
        _at("import_players", tonight.slug, states=states.pasting_a_close_name),
        _at("events"),
    ]
    public = [_at("public_series", slug), _at("public_person", slug, 1), _at("print_season", slug)]
    screens.steer(tonight, screens.MAIN, "season", **BY)
    public.append(_at("hall", tonight.slug))
    return [*(replace(stop, user=owner) for stop in own), *public]


def _at(route, *arguments, **how):
    return Stop(reverse(route, args=arguments), **how)
