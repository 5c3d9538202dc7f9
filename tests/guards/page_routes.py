"""Every page, with who may use it. A new route fails the tests until it is listed here."""

from tests.guards.calls import Who, get, in_series, post

ANYONE, HOLDER, SIGNED_IN, CREATOR, FIRST, DESK, ORGANISER, OWNER, AT_LAPTOP = Who

_PERSON = {"name": "Ola Lien", "club": "Flora"}
_NEW_PASSWORD = {"password": "another long one", "password_again": "another long one"}
_DAYS = {"date": "2027-03-06", "end_date": "2027-03-07"}
_DETAILS = {"name": "NM", **_DAYS, "venue": "Hall", "language": "nb"}
_RULES = {"preset": "v1", "ladder": "own", "cards": "1-3", "max_players": 5, "base": 5}
_STAGE = {"players": 3, "sittings": 1, "seating": "snake", "ranking": "event"}
_SURE, _FINAL, _LATE = {"sure": "on"}, {"pk": "{stage}"}, {"number": 900}
_ONE_PLACE = {"count": 1, "reserves": 3}
_SEASON = {"name": "Tour", "starts_on": "2027-03-06", "measure": "share", "minimum": 0}
_PRIZE, _A_PRIZE = {"contest": "everyone:", "places": 2, "title": "NM"}, {"pk": "{prize}"}
_SEARCH = {"q": "player", "show": "missing", "page": 1}
_INVITED, _SIGNED_UP = {"key": "{invitation_key}"}, {"key": "{sign_up_key}"}
_PLANNED = {"version": "{programme_version}"}
_ROW = {"number": 1, "day": "2027-03-06", "starts": "11:00", "minutes": 50}
_PROGRAMME = {**_PLANNED, "form-TOTAL_FORMS": 1, "form-INITIAL_FORMS": 1} | {
    f"form-0-{name}": value for name, value in _ROW.items()
}
_TOTALS = {f"{name}.{seat}": 0 for name in ("points", "made") for seat in range(4)}


def _print(**query):
    """As pages for the browser, which hold the same text as the PDF."""
    return [get(ORGANISER, query={"browser": 1, "since": 0, **query})]


def _sheet_action(who, action, version, reason="A slip", **at):
    body = {"action": action, f"{action}-version": version, f"{action}-reason": reason}
    return post(who, body, at=at)


def _incident(name, /, *, after="", **fields):
    body = {f"{name}-{field}": value for field, value in fields.items()}
    return post(ORGANISER, {"incident": name, **body}, after=after)


def _on_series_page(who, body=None, **at):
    return in_series(get(who, at=at), post(who, body, at=at))


def _undo(kind, pk, after=""):
    return post(ORGANISER, at={"kind": kind, "pk": pk}, after=after)


_ADJUST = _incident("adjust", player=1, points=-2, reason="Revoke")

PAGES = {
    # The site
    "front": [get(ANYONE)],
    "health": [get(ANYONE)],
    "words": [get(ANYONE)],
    "language": [get(ANYONE, at={"code": "en"}, query={"next": "/o/"})],
    "organiser_guide": [get(ANYONE)],
    "host_guide": [get(ANYONE)],
    "readiness": [get(SIGNED_IN)],
    "phone_test": [get(HOLDER, at={"key": "{phone_key}"})],
    "phone_test_result": [get(SIGNED_IN, at={"key": "{phone_key}"})],
    "backups": [get(SIGNED_IN, after="backed_up"), post(FIRST, {"folder": ""}, stores=False)],
    "download_new_backup": [post(FIRST, stores=False)],
    "delete_backups": [post(FIRST, _SURE, stores=False)],
    "download_backup": [get(FIRST, at={"name": "{backup}"}, after="backed_up")],
    # Series
    "new_series": [get(CREATOR), post(CREATOR, _SEASON)],
    "series": in_series(get(ORGANISER), post(ORGANISER, {"date": "2027-03-20"})),
    "add_to_series": [post(OWNER, {"event": "{event}"}, after="beside_series")],
    "remove_from_series": _on_series_page(ORGANISER, pk="{event}"),
    "import_nights": [
        *in_series(
            get(ORGANISER), post(ORGANISER, {"text": "Navn;6.1\nSiv;4", "year": 2026}, stores=False)
        ),
        post(
            ORGANISER, {"file": "{results_file}", "agree": "{plan}"}, after="with_results_previewed"
        ),
    ],
    "imported_night": in_series(get(ORGANISER, at={"pk": "{imported_night}"})),
    "remove_imported_night": _on_series_page(ORGANISER, pk="{imported_night}"),
    "roster": in_series(get(ORGANISER, query={"q": "a", "page": 1})),
    "person": in_series(get(ORGANISER), post(ORGANISER, _PERSON), post(ORGANISER, {"into": 2})),
    "part_person": in_series(post(ORGANISER, at={"number": 3})),
    "anonymise_person": _on_series_page(ORGANISER, _SURE),
    "same_person": in_series(post(ORGANISER, {"same": "yes"}, at={"pk": "{question}"})),
    "series_settings": _on_series_page(ORGANISER, {"name": "Tour"}),
    "new_season": _on_series_page(ORGANISER, _SEASON),
    "season": _on_series_page(ORGANISER, _SEASON, pk="{season}"),
    "invite_to_series": in_series(post(OWNER)),
    "cancel_series_invitation": in_series(post(OWNER, at={"pk": "{series_invitation}"})),
    "remove_organiser": in_series(post(OWNER, at={"pk": "{series_member}"})),
    "delete_series": _on_series_page(OWNER, _SURE),
    "public_series": in_series(get(ANYONE), get(ANYONE, query={"page": 1})),
    "public_person": in_series(get(ANYONE)),
    "print_season": in_series(get(ANYONE, query={"browser": 1, "since": 0})),
    "print_season_diplomas": in_series(*_print(places=3)),
    "export_season": in_series(*(get(ANYONE, at={"kind": kind}) for kind in ("csv", "xlsx"))),
    # The laptop
    "laptop": [get(SIGNED_IN)],
    "let_phones_in": [post(AT_LAPTOP)],
    "shut_phones_out": [post(AT_LAPTOP)],
    "choose_address": [post(AT_LAPTOP, {"address": ""})],
    "change_port": [post(AT_LAPTOP, {"port": 8001})],
    "stop_site": [post(AT_LAPTOP)],
    "choose_backup": [get(AT_LAPTOP), post(AT_LAPTOP, {"backup": "none"})],
    "restore_backup": [get(AT_LAPTOP, at={"key": "none"}), post(AT_LAPTOP, at={"key": "none"})],
    # Accounts
    "opened": [get(ANYONE, at={"key": "used"})],
    "reset_password": [get(ANYONE)],
    "sign_in": [
        get(ANYONE, query={"next": "/o/"}),
        post(ANYONE, {"username": "owner of Selbu Open", "password": "{password}"}),
    ],
    "sign_out": [post(ANYONE, stores=False)],
    "join": [
        get(HOLDER, at=_INVITED),
        post(HOLDER, {"username": "siv", **_NEW_PASSWORD}, at=_INVITED),
    ],
    "account": [get(SIGNED_IN), post(SIGNED_IN, {"old_password": "{password}", **_NEW_PASSWORD})],
    "make_token": [post(SIGNED_IN, stores=False)],
    "revoke_token": [post(SIGNED_IN)],
    "invite_organiser": [post(FIRST)],
    "cancel_organiser_invitation": [post(FIRST, at={"number": "{site_invitation}"})],
    "members": [get(ORGANISER)],
    "remove_member": [post(OWNER, at={"number": "{member}"})],
    "invite_member": [post(OWNER, {"role": "desk"})],
    "cancel_member_invitation": [post(OWNER, at={"number": "{invitation}"})],
    # The public
    "public": [get(ANYONE), get(ANYONE, query={"stage": 1, "club": "Club 1", "class": "Class 1"})],
    "public_seating": [get(ANYONE), get(ANYONE, query={"by": "name", "sitting": 1})],
    "public_sheet": [get(ANYONE)],
    "public_player": [get(ANYONE)],
    "player_statistics": [get(ANYONE)],
    "public_programme": [get(ANYONE)],
    "public_rules": [get(ANYONE)],
    "public_clubs": [get(ANYONE)],
    "public_prizes": [get(ANYONE)],
    "share_picture": [get(ANYONE)],
    "public_statistics": [get(ANYONE)],
    "hall": [get(ANYONE), get(ANYONE, query={"screen": "2", "seen": "1"})],
    "print_results": [get(ANYONE, query={"browser": 1})],
    "logo": [get(ANYONE)],
    "sign_up": [
        get(ANYONE, after="undrawn"),
        post(ANYONE, {**_PERSON, "contact": "900", "key": "k" * 22}, after="undrawn"),
    ],
    "own_sign_up": [get(HOLDER, at=_SIGNED_UP), post(HOLDER, at=_SIGNED_UP)],
    # Hosts
    "enter_code": [get(ANYONE), post(ANYONE, {"code": "CCCC CCCC"})],
    "host_worker": [get(ANYONE)],
    "ask_spares": [get(ANYONE)],
    "host": [get(HOLDER, at={"key": "{key}"})],
    "shared_code": [get(HOLDER, at={"key": "{shared_key}"})],
    "own_table": [get(ANYONE)],
    "pick_name": [get(ANYONE), post(ANYONE, {"player": "1-0"}, stores=False)],
    "own_place": [get(ANYONE, query={"at": 1})],
    "table_codes": [get(ORGANISER, query={"sitting": 2})],
    "set_shared_code": [post(ORGANISER, {"action": action}) for action in ("replace", "off")],
    # Events and their format
    "events": [get(SIGNED_IN)],
    "new_event": [get(CREATOR), post(CREATOR, {**_DETAILS, **_RULES, "format": "club_night"})],
    "load_archive": [get(CREATOR), post(CREATOR, {"file": "{archive_file}"}, after="archived")],
    "start_demo": [post(CREATOR)],
    "skip_in_demo": [post(ORGANISER, at={"sitting": 0}, after="as_demo")],
    "delete_demo": [post(OWNER, after="as_demo")],
    "control": [get(DESK, query={"sitting": 2})],
    "finish": [post(ORGANISER, after="time_up")],
    "resume": [post(ORGANISER, after="finished")],
    "take_back": [post(ORGANISER, at={"sitting": 3}, after="ahead")],
    "draft": [get(ORGANISER)],
    "draw": [post(ORGANISER, {"number": 3, "again": "on", "seed": 7, "table_count": ""})],
    "swap_in_draft": [post(ORGANISER, {"stamp": "{stamp}", "swap": [1, 2]})],
    "publish": [post(ORGANISER, {"stamp": "{stamp}", "number": 3})],
    "settings": [get(ORGANISER), post(ORGANISER, {"part": "details", **_DETAILS})],
    "event_rules": [get(ORGANISER), post(ORGANISER, _RULES)],
    "programme": [get(ORGANISER), post(ORGANISER, _PROGRAMME)],
    "delay": [post(ORGANISER, {**_PLANNED, "first": "{programme_item}", "minutes": 10})],
    "copy_event": [get(ORGANISER), post(ORGANISER, {"name": "Copy", "with_players": "on"})],
    "new_stage": [get(ORGANISER, at={"number": 3}), post(ORGANISER, _STAGE, at={"number": 3})],
    "stage": [get(ORGANISER, at=_FINAL), post(ORGANISER, _STAGE, at=_FINAL)],
    "stage_rules": [get(ORGANISER, at=_FINAL), post(ORGANISER, _RULES, at=_FINAL)],
    "drop_stage": [post(ORGANISER, at=_FINAL)],
    "rank_by_placement": [post(ORGANISER, at=_FINAL)],
    "copies": [get(CREATOR), post(CREATOR, {"kind": "spare"})],
    "revoke_copy_link": [post(OWNER, at={"pk": "{copy_link}"})],
    "followers": [
        get(ORGANISER, after="followed"),
        get(ORGANISER, after="as_former_home"),
        post(OWNER, {"link": "{link}"}, after="followed"),
    ],
    "remove_follower": [post(ORGANISER, at={"pk": "{follower}"}, after="followed")],
    "resume_sending": [post(OWNER, after="followed")],
    "take_over": [post(ORGANISER, after="as_spare")],
    "send_on": [post(ORGANISER, after="as_former_home", stores=False)],
    "take_to_hall": [get(ORGANISER), post(ORGANISER)],
    "unlock": [get(ORGANISER, after="lent"), post(ORGANISER, after="lent")],
    "follow_rival": [post(ORGANISER, after="lent")],
    "hand_back": [post(ORGANISER, {"unfinished": "1"}, after="borrowed")],
    "keep_here": [post(ORGANISER, after="returning")],
    "archive": [get(ORGANISER)],
    "download_archive": [get(ORGANISER)],
    "delete_event": [get(OWNER), post(OWNER, _SURE)],
    "hall_controls": [get(ORGANISER), post(ORGANISER, {"text": "Coffee at three"})],
    "hall_steer": [post(ORGANISER, {"view": "table", "table": 1}, at={"number": 2})],
    "hall_result": [post(ORGANISER, {"let_out": ""}, after="finished")],
    "prizes": [
        get(ORGANISER),
        post(ORGANISER, {"part": "prize", **_PRIZE}),
        post(ORGANISER, {"part": "terms", "club_size": 2, "one_prize_each": "on"}),
    ],
    "add_usual_prizes": [post(ORGANISER)],
    "prize": [get(ORGANISER, at=_A_PRIZE), post(ORGANISER, _PRIZE, at=_A_PRIZE)],
    "move_prize": [post(ORGANISER, {"to": 2}, at=_A_PRIZE)],
    "remove_prize": [post(ORGANISER, at=_A_PRIZE)],
    "clubs": [get(ORGANISER), post(ORGANISER, {"club": "Club 1", "into": "Club 11"})],
    "hall_podium": [post(ORGANISER, {"step": 1}, after="finished")],
    # Players
    "players": [get(ORGANISER, query=_SEARCH), post(ORGANISER, {**_PERSON, "number": 901})],
    "change_players": [post(ORGANISER, {"action": "category", "category": "U", "everyone": "on"})],
    "qualifiers": [
        get(ORGANISER),
        post(
            ORGANISER,
            {"address": "/s/selbu-open/", "chosen": 1, **_ONE_PLACE},
            after="in_series",
            stores=False,
        ),
        post(
            ORGANISER,
            {"file": "{results_file}", "agree": "{selection}", **_ONE_PLACE},
            after="with_reserve",
        ),
    ],
    "call_in_reserve": [post(ORGANISER, at={"pk": "{reserve}"}, after="with_reserve")],
    "remove_reserve": [post(ORGANISER, at={"pk": "{reserve}"}, after="with_reserve")],
    "import_players": [
        get(ORGANISER),
        post(ORGANISER, {"file": "{entry_list}", "agree": "{digest}"}),
        post(ORGANISER, {"text": "Siv Moen", "column": "0:name"}, stores=False),
    ],
    "undo": [post(DESK, at={"number": "{undo}"})],
    "undo_entry_change": [post(DESK, at={"number": "{undo}"})],
    "player": [get(ORGANISER), post(ORGANISER, {**_PERSON, "fixed_table": 1, "also_apart": 2})],
    "remove_player": [post(ORGANISER, at=_LATE)],
    "anonymise": [get(ORGANISER), post(ORGANISER, _SURE)],
    "sign_ups": [get(ORGANISER), post(ORGANISER, {"cap": 2, "closes_at": "2030-01-01T12:00"})],
    "remove_sign_ups": [post(ORGANISER, {"chosen": "{sign_up}"})],
    "admit": [post(ORGANISER, at={"number": "{sign_up}"})],
    "check_in": [get(DESK, query=_SEARCH)],
    "walk_in": [get(DESK, query={"q": "ola"}), post(DESK, _PERSON)],
    "check_in_player": [get(DESK), post(DESK, {**_PERSON, "note": "Came by bus"}, at=_LATE)],
    "everyone_is_here": [get(DESK), post(DESK, {"expected": "1 2", "missing": 2})],
    "tick": [post(DESK, {"checked_in": 1, "paid": 1})],
    # The score desk
    "desk": [get(DESK)],
    "sitting_desk": [get(DESK), get(DESK, query={"table": 1})],
    "mark_on_paper": [post(DESK, {"on": 1})],
    "confirm_all": [post(DESK, {"typed": 100_000}, at={"sitting": 1})],
    "bids_made": [get(DESK)],
    "quick_totals": [get(DESK), get(DESK, query={"table": 1})],
    "table": [
        get(DESK),
        _sheet_action(DESK, "confirm", "{finished_version}", sitting=1, table=2),
        _sheet_action(ORGANISER, "reopen", "{confirmed_version}", sitting=1),
        _sheet_action(ORGANISER, "reset", "{version}"),
        _sheet_action(ORGANISER, "replace_key", "{version}"),
    ],
    "type_card": [get(DESK)],
    "card_saved": [get(DESK, query={"change": "{change}"})],
    "table_totals": [
        get(DESK),
        post(DESK, {**_TOTALS, "version": "{waiting_version}", "reason": ""}, at={"table": 5}),
    ],
    "undo_sheet_change": [post(ORGANISER, at={"change": "{change}", "version": "{version}"})],
    "answer_call": [post(DESK)],
    # What happens on the day
    "protests": [get(ORGANISER), post(ORGANISER, {"about": "{about}", "text": "A revoke"})],
    "close_protest": [post(ORGANISER, {"decision": "Play on"})],
    "reopen_protest": [post(ORGANISER, after="decided")],
    "incidents": [
        get(ORGANISER),
        _incident("leave", player=2),
        _incident("end", table=1),
        _incident("move", player=900, table=5),
        _incident("swap", one=17, other=18),
        _incident("enter", **_PERSON),
        _incident("withdraw", player=900),
        _incident("disqualify", player=900, reason="Marked cards"),
        _incident("first", winner=5, after="finished"),
    ],
    "sitting_incidents": [get(ORGANISER), _ADJUST],
    "table_incidents": [get(ORGANISER), _ADJUST],
    "player_incidents": [get(ORGANISER), _ADJUST],
    "change_clock": [post(ORGANISER, {"starts": "14:30", "minutes": 30})],
    "update_seating": [post(ORGANISER, {"sitting": 3}, after="unseated")],
    "undo_incident": [
        _undo("adjustment", "{adjustment}"),
        _undo("leaving", "{seat}"),
        _undo("ending", "{ended_table}"),
        _undo("endings", "{time_up}", after="time_up"),
        _undo("reseating", "{swap}", after="swapped"),
        _undo("entry", "{late}"),
        _undo("withdrawal", "{late}", after="withdrawn"),
        _undo("disqualification", "{late}", after="disqualified"),
    ],
    # Prints
    "prints": [get(ORGANISER, query={"sitting": 1}), post(ORGANISER, {"logo": "{logo}"})],
    "remove_logo": [post(ORGANISER)],
    "score_cards": _print(anyway=1, table="", only=""),
    "print_sheets": _print(),
    "print_seating_by_name": _print(),
    "print_seating_by_table": _print(),
    "print_slips": _print(),
    "print_blank_card": _print(players=4, stage=1),
    "print_table_signs": _print(tables=2),
    "print_standings": _print(stage=1, category=""),
    "print_diplomas": _print(places=3, category=""),
    "print_prizes": _print(),
    "print_clubs": _print(),
    "print_rules": _print(stage=1),
    "export_web_page": [get(ORGANISER)],
    "export": [
        get(ORGANISER, at={"name": name, "kind": kind})
        for name in ("results", "clubs", "prizes", "players", "seating", "rounds")
        for kind in ("csv", "xlsx")
    ],
}
