"""What the organiser tells those who may come: a description, the fee and how to pay it."""

from tournaments.common import names
from tournaments.core import history
from tournaments.core.access import Actor
from tournaments.core.cache import until_structure_changes
from tournaments.core.transactions import changes_event
from tournaments.models import Action, Event, InvitationText, facts


def stored_invitation(event: Event) -> InvitationText:
    return InvitationText.objects.filter(event=event).first() or InvitationText(event_id=event.pk)


@until_structure_changes
def invitation_of(event: Event) -> InvitationText | None:
    """None where nothing is written."""
    found = stored_invitation(event)
    return found if found.description or found.fee or found.payment else None


@changes_event
def change_invitation(event: Event, /, *, by: Actor, **texts: str) -> None:
    """`texts` are InvitationText's fields. What is left out stays as it is."""
    row = stored_invitation(event)
    tidied = {
        field: names.tidy_lines(text) if field == "description" else names.tidy(text)
        for field, text in texts.items()
    }
    if changed := [field for field, text in tidied.items() if getattr(row, field) != text]:
        InvitationText.objects.update_or_create(event=event, defaults=tidied)
        history.add(event, by, Action.CHANGED_INVITATION, facts.Fields(fields=changed))
