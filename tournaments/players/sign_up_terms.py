"""Whether the public form is open, and who has room."""

from django.db.models import Q, QuerySet
from django.utils import timezone

from tournaments.models import Event, SignUp, SignUpTerms
from tournaments.models.players import IN_PLAY


def is_open(event: Event) -> bool:
    """The form closes at its closing time, and at the first draw."""
    in_time = Q(closes_at=None) | Q(closes_at__gt=timezone.now())
    return SignUpTerms.objects.filter(
        in_time, event=event, open=True, event__sittings=None
    ).exists()


def terms_of(event: Event) -> SignUpTerms:
    return SignUpTerms.objects.filter(event=event).first() or SignUpTerms(event_id=event.pk)


def places_left(event: Event) -> int | None:
    """None where there is no cap."""
    if (cap := terms_of(event).cap) is None:
        return None
    return max(0, cap - event.players.filter(IN_PLAY).count())


def waiting(event: Event) -> QuerySet[SignUp]:
    return event.sign_ups.filter(player=None, cancelled=False)
