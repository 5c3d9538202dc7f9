"""Every route, with every method, as each kind of visitor."""

from dataclasses import replace

import pytest
from django.conf import settings
from django.contrib.auth.models import User
from django.urls import resolve, reverse
from rest_framework.authtoken.models import Token

from tests.guards.api_routes import API
from tests.guards.calls import Who
from tests.guards.scene import CONTACT, NOTE, Scene
from tests.guards.walking import CALLS, POLICY, ROUTES, SITE, Visitor, arguments, staged
from tests.support.routes import patterns
from tournaments.common.addresses import qr_image
from tournaments.models import Change, Round, Seat, Table

METHODS = {"GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"}
_OUTSIDE = {Who.ANYONE, Who.HOLDER}
_AT_THE_DESK = _OUTSIDE | {Who.SIGNED_IN, Who.DESK}
_ELSEWHERE = _OUTSIDE | {Who.SIGNED_IN, Who.CREATOR}
RIGHTS = {
    "anonymous": _OUTSIDE,
    "another table's host": _OUTSIDE,
    "desk helper": _AT_THE_DESK,
    "another event's organiser": _ELSEWHERE,
    "the site's first organiser": _ELSEWHERE | {Who.FIRST_ORGANISER},
    "co-organiser": _AT_THE_DESK | {Who.CREATOR, Who.ORGANISER},
    "owner": _AT_THE_DESK | {Who.CREATOR, Who.ORGANISER, Who.OWNER},
}
OUTSIDERS = list(RIGHTS)[:4]
# A PDF runs nothing of the site's, and a browser's viewer may count as an embedded object.
PDF_POLICY = "frame-ancestors 'none'"
# The worker that asks a spare whether it has taken over.
ASK_SPARES_POLICY = f"{POLICY}; connect-src http: https:"
# The only things that a GET stores: which cards are printed, and with what address.
MARKS_PRINTED = {"score_cards", "api:score_cards"}
PRINTED_MARKS = {"printed_address", "reprint", "revision", "structure_revision", "stamp"}
WITHOUT_CSRF = {
    "enter_code": "It acts for nobody, and its page sends no referrer for the check to read.",
}
# A second click finds the row gone, and is told so. Another event's row must look the same.
FORGIVES_A_SECOND_CLICK = {
    *("drop_stage", "cancel_member_invitation", "same_person", "remove_from_series", "season"),
    *("imported_night", "remove_imported_night", "cancel_series_invitation", "remove_organiser"),
    *(name for name in ROUTES if name.startswith("undo") or name.endswith("_reserve")),
}


def visitor_as(kind, scene):
    if kind == "another table's host":
        visitor = Visitor()
        opened = visitor.client.post("/t/", {"code": scene.tables[1].code}, follow=True)
        assert opened.request["PATH_INFO"] == f"/t/{scene.tables[1].key}/"
        visitor.client.defaults["HTTP_REFERER"] = f"{SITE}/t/{scene.tables[1].key}/"
        return visitor
    if kind == "the site's first organiser":
        user = User.objects.create_superuser("first", password=scene["password"])
        Token.objects.create(user=user)
        return Visitor(user)
    if kind == "another event's organiser":
        return Visitor(Scene("Tydal Cup").owner)
    own = {"desk helper": scene.desk, "co-organiser": scene.co_organiser, "owner": scene.owner}
    return Visitor(own.get(kind))


def secrets_of(scene):
    """Each secret, with who may read it."""
    invitation = f"{SITE}/join/{scene['invitation_key']}/"
    found = {
        NOTE: Who.DESK,
        CONTACT: Who.ORGANISER,
        scene["sign_up_key"]: Who.ORGANISER,
        qr_image(f"{SITE}/t/{scene['key']}/")[-200:]: Who.ORGANISER,
        scene["shared_key"]: Who.ORGANISER,
        qr_image(f"{SITE}/p/{scene['shared_key']}/")[-200:]: Who.ORGANISER,
        scene["invitation_key"]: Who.OWNER,
        qr_image(invitation)[-200:]: Who.OWNER,
        scene.owner.auth_token.key: Who.OWNER,
        scene["site_invitation_key"]: Who.FIRST_ORGANISER,
        scene.owner.password: None,
        scene["copy_key"]: Who.OWNER,
    }
    for table in scene.event.tables.all():
        spaced = (f"{table.code[:4]}{gap}{table.code[4:]}" for gap in ("", " ", "-"))
        found |= dict.fromkeys((table.key, *spaced), Who.ORGANISER)
    return found


def is_shut_out(name, rights):
    return not any(call.who in rights for call in ROUTES[name])


def sent_by(kind, name, call):
    """What this visitor tries with a call's address and body, and whether each is listed."""
    least = next((other for other, rights in RIGHTS.items() if call.who in rights), None)
    # That a write works is shown for the least of those who may.
    if call.method == "GET" or call.who not in RIGHTS[kind] or kind == least:
        yield call, True
    # Of those who are let in, the owner tries the other methods, since nobody may do more.
    is_last = call is ROUTES[name][-1]
    if is_last and (kind == "owner" or (kind in OUTSIDERS and is_shut_out(name, RIGHTS[kind]))):
        for method in sorted(METHODS - {one.method for one in ROUTES[name]}):
            yield replace(call, method=method, stores=False), False


def faults_of(name, call, listed, outcome, rights, secrets):
    shut_out = is_shut_out(name, rights)
    allowed = listed and call.who in rights
    if outcome.status >= 500:
        yield "fails"
    if allowed and (outcome.turned_away or outcome.status >= 400):
        yield "is refused"
    if shut_out and not outcome.turned_away:
        yield "lets them in"
    if name in API and listed and not allowed and outcome.status < 400:
        yield "is accepted"

    changes = outcome.changes
    if name in MARKS_PRINTED and not shut_out:
        changes = {one for one in changes if one[0] != "Change" and one[2] not in PRINTED_MARKS}
    if allowed and call.writes and not changes:
        yield "changes nothing, so its refusal to others proves nothing"
    if changes and not (allowed and call.writes):
        yield f"changes {sorted(changes)[:3]}"

    is_pdf = outcome.reply.get("Content-Type") == "application/pdf"
    policy = PDF_POLICY if is_pdf else POLICY
    if name == "ask_spares" and outcome.reply.get("Content-Type", "").startswith("text/javascript"):
        policy = ASK_SPARES_POLICY
    if outcome.reply.get("Content-Security-Policy") != policy:
        yield "lacks the content security policy"
    # A backup is the whole site, and the first organiser's to have.
    if not (allowed and call.who is Who.FIRST_ORGANISER and "download" in name):
        said = outcome.text + str(outcome.reply.headers)
        for secret, reader in secrets.items():
            if reader not in rights and secret not in outcome.address and secret in said:
                yield f"gives away {secret[:30]}"


def test_every_route_is_classified():
    assert sorted(name for name, _address in patterns()) == sorted(ROUTES)


def test_every_method_of_the_api_is_classified():
    for name, call in CALLS:
        view = resolve(reverse(name, kwargs=dict.fromkeys(arguments(name, call), 1))).func
        if hasattr(view, "cls"):
            offered = set(view.cls().allowed_methods) - {"HEAD", "OPTIONS"}
            assert {one.method for one in ROUTES[name]} == offered, name


@pytest.mark.parametrize("kind", RIGHTS)
def test_a_visitor_can_do_and_read_only_what_is_theirs(scene, kind):
    visitor, rights, secrets = visitor_as(kind, scene), RIGHTS[kind], secrets_of(scene)
    if kind == "another table's host":
        secrets.pop(scene.tables[1].key)
    faults = []
    for name, listed_call in CALLS:
        with staged(scene, listed_call) as facts:
            for call, listed in sent_by(kind, name, listed_call):
                outcome = visitor.send(name, call, facts)
                faults += [
                    f"{call.method} {outcome.address} ({name}, {outcome.status}) {fault}"
                    for fault in faults_of(name, call, listed, outcome, rights, secrets)
                ]
    assert not faults, "\n".join(faults)


def test_the_secrets_are_ones_that_their_readers_do_get(scene):
    owner = Visitor(scene.owner)
    names = ("table", "score_cards", "player", "members", "account", "sign_ups", "download_archive")
    names += ("table_codes", "copies")
    said = "".join(owner.send(name, ROUTES[name][0], scene).text for name in names)
    shown = {secret for secret in secrets_of(scene) if secret in said}
    hidden = {scene.owner.password, scene["site_invitation_key"]}
    assert {one for one in secrets_of(scene) if len(one) > 9} - shown == hidden


def test_a_desk_helper_writes_only_check_ins_and_scores():
    assert {name for name, call in CALLS if call.who is Who.DESK and call.writes} == {
        *("everyone_is_here", "api:check_in"),
        *("tick", "walk_in", "check_in_player", "undo", "undo_entry_change"),
        *("table", "table_totals", "mark_on_paper", "confirm_all", "answer_call"),
        *("api:card", "api:totals", "api:decide", "api:on_paper", "api:all_on_paper"),
    }


def test_a_private_link_opens_with_its_own_key_only(scene):
    anonymous, keys = Visitor(), ("key", "code", "sign_up_key", "invitation_key", "phone_key")
    keys += ("shared_key", "copy_key", "loan_key")
    for name, call in CALLS:
        if call.who is Who.HOLDER:
            own = scene[call.at["key"].strip("{}")]
            kind = "key" if own in {table.key for table in scene.event.tables.all()} else None
            others = [scene[key] for key in keys if key != kind and scene[key] != own]
            for wrong in (own[:-1], own.swapcase(), *others):
                outcome = anonymous.send(name, replace(call, at=call.at | {"key": wrong}), scene)
                assert (outcome.status, outcome.changes) == (404, set()), outcome.address


def test_a_hosts_key_changes_its_own_table_only(scene):
    for name, call in CALLS:
        if name in API and call.who is Who.HOLDER and call.writes:
            table = Table.objects.get(key=scene[call.at["key"].strip("{}")])
            others = {
                (model.__name__, pk)
                for model, path in [(Table, "pk"), *((m, "table") for m in (Seat, Round, Change))]
                for pk in model.objects.exclude(**{path: table.pk}).values_list("pk", flat=True)
            }
            touched = {change[:2] for change in Visitor().send(name, call, scene).changes}
            assert ("Table", table.pk) in touched, name
            assert not touched & others, name


def test_a_host_cannot_change_a_confirmed_sheet_or_make_a_ruling(scene):
    (call,) = ROUTES["api:round"]
    confirmed = {"key": scene.event.tables.exclude(confirmed_at=None).get().key}
    ruling = {"bids": [1, 0, 0, 0], "ruling": True}
    correction = {"tricks": [0, 0, 1, 0], "base_revision": 1}
    for at, more in ((confirmed, correction), (call.at, ruling)):
        asked = replace(call, at=at, body=call.body | more | {"reason": "A slip"})
        for user in (None, scene.desk, scene.owner):
            changed = bool(Visitor(user).send("api:round", asked, scene).changes)
            assert changed is (user == scene.owner)


def test_another_events_rows_do_not_exist_under_ones_own_slug(scene):
    theirs, owner, tried = Scene("Tydal Cup"), Visitor(scene.owner), set()
    for name, call in CALLS:
        at = arguments(name, call)
        # A protest is numbered within its event, as a table is.
        own = {"slug", "protest"}
        ids = [part for part, value in at.items() if part not in own and "{" in str(value)]
        if "slug" not in at or not ids:
            continue
        with staged(scene, call) as facts, staged(theirs, call) as their_facts:
            foreign = their_facts | {"slug": scene["slug"], "version": facts["version"]}
            outcome = owner.send(name, call, foreign)
            gone = owner.send(name, replace(call, at=call.at | {ids[0]: 10**9}), facts)
        assert outcome.changes == set(), name
        assert outcome.status == (302 if name in FORGIVES_A_SECOND_CLICK else 404), name
        assert outcome.reply.get("Location") == gone.reply.get("Location"), name
        tried.add(name)
    assert tried > FORGIVES_A_SECOND_CLICK | {"own_sign_up", "api:adjustment"}


def test_another_events_rows_cannot_be_named_in_a_form_or_a_query(scene):
    theirs, owner = Scene("Tydal Cup"), Visitor(scene.owner)
    foreign = theirs | {"slug": scene["slug"]}
    removal = owner.send("remove_sign_ups", ROUTES["remove_sign_ups"][0], foreign)
    assert not {change for change in removal.changes if change[0] in ("SignUp", "Player")}
    (cards,) = ROUTES["score_cards"]
    asked = replace(cards, query=cards.query | {"only": theirs.tables[0].pk})
    assert theirs["key"] not in owner.send("score_cards", asked, scene).text


def test_no_other_site_can_make_a_signed_in_browser_change_anything(scene):
    User.objects.filter(pk=scene.owner.pk).update(is_superuser=True)
    browser, unguarded = Visitor(scene.owner, token=False, enforce_csrf_checks=True), set()
    browser.client.cookies[settings.CSRF_COOKIE_NAME] = "c" * 32
    for name, call in CALLS:
        # There the key is the credential, and a cookie counts for nothing.
        if call.method == "GET" or (name in API and call.who is Who.HOLDER):
            continue
        with staged(scene, call) as facts:
            outcome = browser.send(name, call, facts)
        if outcome.changes or outcome.status not in (401, 403):
            unguarded.add(name)
    assert unguarded == set(WITHOUT_CSRF)


@pytest.mark.parametrize("address", ["/static/css/base.css", "/nowhere/", "/o", "/api/v1/nowhere/"])
def test_what_is_no_route_has_the_policy_too(visitor, address):
    assert visitor.get(address)["Content-Security-Policy"] == POLICY
