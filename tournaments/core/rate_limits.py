"""Counts tries at things that must not be tried without end."""

from datetime import timedelta

from django.utils import timezone

from tournaments.core.transactions import site_transaction
from tournaments.models import Attempt


def used(bucket: str) -> int:
    return Attempt.objects.filter(bucket=bucket, expires_at__gt=timezone.now()).count()


def spend(bucket: str, lasts: timedelta) -> None:
    with site_transaction():
        # Rows that another event's sign-up is clearing away are not worth waiting for.
        expired = Attempt.objects.filter(expires_at__lte=timezone.now())
        Attempt.objects.filter(pk__in=expired.select_for_update(skip_locked=True)).delete()
        Attempt.objects.create(bucket=bucket, expires_at=timezone.now() + lasts)
