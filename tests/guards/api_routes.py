"""Every route of the API, with who may use it. A new one fails the tests until it is listed."""

from tests.guards.calls import Who, delete, get, in_series, patch, post, put

ANYONE, HOLDER, SIGNED_IN, CREATOR, _FIRST, DESK, ORGANISER, OWNER, _AT_LAPTOP = Who

_KEY, _FINAL, _LEAVER = {"key": "{key}"}, {"number": 2}, {"player": 8}
_STAGE = {"sittings": 1, "seating": "snake", "players": 3, "table_size": 3, "ranking": ["made"]}
_RULES = {"preset": "v1", "cards": [1, 2], "made": {"base": 5}}
_EVENT = {"name": "NM", "date": "2027-03-06", "venue": "Hall"}
_SERIES = {"name": "Tour", "measure": "points", "best": 8, "minimum": 1}
_WHY = {"reason": "A slip", "version": "{version}"}
_FIRST_ROUND = {"bids": [0, 0, 0, 0], "tricks": [0, 0, 0, 1], "trump": None}
_CARD = {"rounds": [_FIRST_ROUND], "first_dealer": 1, **_WHY}
_CONFIRMED_CARD = _CARD | {"version": "{confirmed_version}"}
_RULING = _CARD | {"rounds": [_FIRST_ROUND | {"bids": [1, 0, 0, 0]}], "ruling": True}

_ROUTES = {
    "schema": [get(ANYONE, query={"format": "json", "lang": "en"})],
    "docs": [get(ANYONE)],
    "time": [get(ANYONE)],
    "home": [get(ANYONE)],
    "events": [
        get(SIGNED_IN),
        post(CREATOR, {**_EVENT, "slug": "nm", "rules": _RULES, "stages": [{"sittings": 2}]}),
    ],
    "event": [get(ORGANISER), patch(ORGANISER, {**_EVENT, "table_size": 3, "ranking": "points"})],
    "copy_event": [post(ORGANISER, {"name": "Copy", "with_players": True})],
    "finish": [post(ORGANISER, after="time_up"), delete(ORGANISER, after="finished")],
    "screens": [get(ORGANISER)],
    "screen": [put(ORGANISER, {"view": "table", "table": 1}, at={"number": 2})],
    "screens_result": [get(ORGANISER), put(ORGANISER, {"held": False}, after="finished")],
    "archive": [get(ORGANISER), get(ORGANISER, query={"public": "true"})],
    "archives": [post(CREATOR, "{archive}", after="archived")],
    "copies": [post(CREATOR, {"kind": "public"})],
    "followers": [
        get(ORGANISER, after="followed"),
        post(OWNER, {"link": "{link}"}, after="followed"),
    ],
    "follower": [delete(ORGANISER, at={"id": "{follower}"}, after="followed")],
    "take_over": [post(ORGANISER, after="as_spare")],
    "take_to_hall": [post(ORGANISER)],
    "unlock": [post(ORGANISER, after="lent")],
    "resume_sending": [post(OWNER, after="followed")],
    "hand_back": [post(ORGANISER, {"unfinished": True}, after="borrowed")],
    "follow_origin": [post(HOLDER, "{late_knock}", at={"key": "{loan_key}"}, stores=False)],
    "follow": [
        post(
            HOLDER,
            "{knock}",
            at={"kind": "spare", "key": "{copy_key}"},
            stores=False,
        )
    ],
    "programme": [
        get(ORGANISER),
        put(ORGANISER, {"items": [{"sitting": 1, "starts_at": "2027-03-06T11:00:00+01:00"}]}),
    ],
    "programme_suggestion": [get(ORGANISER, query={"starts": "10:00"})],
    "delay": [post(ORGANISER, {"first": "{programme_item}", "minutes": 10})],
    "calendar": [get(ANYONE)],
    "invitation_text": [get(ORGANISER), patch(ORGANISER, {"description": "Hei", "fee": "100"})],
    "check_in": [post(DESK, {"missing": [2]})],
    "stages": [get(ORGANISER), post(ORGANISER, {**_STAGE, "number": 3})],
    "stage": [get(ORGANISER), patch(ORGANISER, _STAGE, at=_FINAL), delete(ORGANISER, at=_FINAL)],
    "publish_stage": [post(ORGANISER, {"seed": 7}, after="time_up")],
    "players": [get(ORGANISER), post(ORGANISER, {"name": "Siv", "club": "Flora", "number": 901})],
    "import_players": [post(ORGANISER, {"file": "{entry_list}"})],
    "qualifiers": in_series(post(ORGANISER, {"series": "{slug}", "count": 3, "reserves": 1})),
    "import_qualifiers": [post(ORGANISER, {"file": "{results_file}", "count": 1, "name": "Cup"})],
    "reserves": [get(ORGANISER, after="with_reserve")],
    "reserve": [delete(ORGANISER, at={"id": "{reserve}"}, after="with_reserve")],
    "call_in": [post(ORGANISER, at={"id": "{reserve}"}, after="with_reserve")],
    "player": [
        get(ORGANISER),
        patch(ORGANISER, {"name": "Siv", "note": "Late", "apart": [2], "fixed_table": 1}),
        delete(ORGANISER, at={"number": 900}),
    ],
    "anonymise": [post(ORGANISER)],
    "sittings": [get(ORGANISER), post(ORGANISER, {"force": True, "seed": 7, "number": 3})],
    "sitting": [
        get(ORGANISER),
        patch(ORGANISER, {"tables": "{reseated}"}, at={"number": 2}),
        delete(ORGANISER, at={"number": 3}, after="ahead"),
    ],
    "sheet": [get(HOLDER, at=_KEY)],
    "round": [put(HOLDER, {**_FIRST_ROUND, "base_revision": 2, "epoch": 0, "reason": ""}, at=_KEY)],
    "confirm": [post(HOLDER, {"totals": [36, 30, 0, 0]}, at={"key": "{finished_key}"})],
    "first_dealer": [put(HOLDER, {"seat": 2, "epoch": 0}, at={"key": "{waiting_key}"})],
    "call": [post(HOLDER, at={"key": "{waiting_key}"}), delete(HOLDER, at=_KEY)],
    "next_seats": [get(HOLDER, at={"key": "{finished_key}"})],
    "card": [
        get(DESK),
        put(DESK, _CARD),
        put(ORGANISER, _CONFIRMED_CARD, at={"sitting": 1}),
        put(ORGANISER, _RULING),
        put(ORGANISER, _CARD | {"rounds": []}),
    ],
    "card_file": [post(DESK, {"file": "{card_file}"}, stores=False)],
    "totals": [
        put(DESK, {"points": [10, 0, 0, 0], "made": [1, 0, 0, 0]}, at={"table": 5}),
        delete(DESK, {"reason": "A slip"}, at={"table": 4}),
    ],
    "on_paper": [put(DESK), delete(DESK, at={"table": 4})],
    "all_on_paper": [put(DESK), delete(DESK, after="on_paper")],
    "sheet_history": [get(DESK)],
    "put_back": [post(ORGANISER, _WHY, at={"change": "{change}"})],
    "decide": [post(DESK, {"counts": "signed", "version": "{version}"}, after="disputed")],
    "reset": [post(ORGANISER, _WHY)],
    "reopen": [post(ORGANISER, {"reason": "A slip"}, at={"sitting": 1})],
    "replace_key": [post(ORGANISER)],
    "adjustments": [
        get(ORGANISER),
        post(ORGANISER, {"sitting": 2, "player": 1, "points": -2, "reason": "Revoke"}),
    ],
    "adjustment": [delete(ORGANISER, at={"pk": "{adjustment}"})],
    "leaving": [post(ORGANISER, {"after": 1}, at={"player": 2}), delete(ORGANISER, at=_LEAVER)],
    "ending": [post(ORGANISER), delete(ORGANISER, at={"table": 3})],
    "clock": [
        get(ORGANISER),
        put(ORGANISER, {"starts_at": "2030-01-01T12:00:00Z", "minutes": 30}),
        patch(ORGANISER, {"paused": True, "extend": 5}),
    ],
    "first_place": [
        post(ORGANISER, {"winner": 5}, after="finished"),
        delete(ORGANISER, after="settled"),
    ],
    "clubs": [get(ANYONE)],
    "merge_clubs": [post(ORGANISER, {"club": "Club 1", "into": "Club 11", "namesakes": False})],
    "prizes": [
        get(ORGANISER),
        put(ORGANISER, {"prizes": [{"title": "NM", "among": "class", "name": "U", "places": 2}]}),
    ],
    "prize_winners": [get(ANYONE)],
    "protests": [
        get(ORGANISER),
        post(ORGANISER, {"sitting": 2, "table": 1, "text": "A revoke", "from_call": True}),
        post(ORGANISER, {"player": 1, "text": "A revoke"}),
    ],
    "protest_decision": [
        put(ORGANISER, {"decision": "Play on"}),
        delete(ORGANISER, after="decided"),
    ],
    "warnings": [get(ORGANISER)],
    "standings": [get(ANYONE), get(ANYONE, query={"stage": 1})],
    # The server answers this before Django does, so test_hidden_scores.py reads it there.
    "stream": [],
    "score_cards": [get(ORGANISER)],
    "results_pdf": [get(ANYONE)],
    "results_csv": [get(ANYONE)],
    "results_xlsx": [get(ANYONE)],
    "series_list": [get(SIGNED_IN), post(CREATOR, {**_SERIES, "slug": "tour"})],
    "series": in_series(get(ORGANISER), patch(ORGANISER, _SERIES), delete(OWNER)),
    "next_night": in_series(post(ORGANISER, {"date": "2027-03-06"})),
    "seasons": in_series(get(ORGANISER), post(ORGANISER, {**_SERIES, "starts_on": "2027-03-06"})),
    "import_results": in_series(post(ORGANISER, {"file": "{results_file}", "year": 2026})),
    "series_standings": in_series(get(ANYONE)),
    "people": in_series(get(ORGANISER)),
    "person": in_series(get(ORGANISER), patch(ORGANISER, {"name": "Siv", "active": False})),
    "merge_person": in_series(post(ORGANISER, {"into": 2}), delete(ORGANISER, at={"number": 3})),
    "anonymise_person": in_series(post(ORGANISER)),
    "questions": in_series(get(ORGANISER)),
    "answer": in_series(post(ORGANISER, {"same": True}, at={"pk": "{question}"})),
}
API = {f"api:{name}": calls for name, calls in _ROUTES.items()}
