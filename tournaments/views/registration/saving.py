"""Saving a player's own page, which organisers and the door each have one of."""

from django.utils.translation import gettext as _

from tournaments.models import Player
from tournaments.players import editing
from tournaments.views.decorators import MemberRequest
from tournaments.views.made_for import made_for
from tournaments.views.registration.forms import CheckInForm
from tournaments.views.responses import report_success
from tournaments.views.undo import offer_undo


def save_player(request: MemberRequest, player: Player, form: CheckInForm) -> None:
    old, changes = player.label, form.changes()
    meant = made_for(request, [player.number, *changes.get("apart", ())])
    undo = editing.edit(player, **changes, made_for=meant, by=request.actor)
    if not undo or changes.keys() - {"name", "club"}:
        report_success(request, _("%(name)s is saved.") % {"name": player.label})
    if undo:
        text = _("%(old)s is now called %(new)s.") % {"old": old, "new": player.label}
        offer_undo(request, text, undo)
