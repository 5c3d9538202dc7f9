from django.db import models

from tournaments.models.events import Event
from tournaments.models.series import Series
from tournaments.models.tables import new_key


class SharedCode(models.Model):
    """A secret that lets a phone pick a name and open that player's sheets.

    It is one event's, or a series' and then holds for every night. Without one the option is off.
    """

    key = models.CharField(max_length=40, unique=True, default=new_key)
    event = models.OneToOneField(Event, models.CASCADE, null=True, blank=True, related_name="+")
    series = models.OneToOneField(Series, models.CASCADE, null=True, blank=True, related_name="+")

    class Meta:
        constraints = [
            models.CheckConstraint(
                condition=models.Q(event__isnull=True, series__isnull=False)
                | models.Q(event__isnull=False, series__isnull=True),
                name="code_of_event_or_series",
            )
        ]

    @classmethod
    def of(cls, event: Event) -> "SharedCode | None":
        """The series' code, or else the event's own."""
        held = models.Q(event=event)
        if event.series_id:
            held |= models.Q(series=event.series_id)
        return min(cls.objects.filter(held), key=lambda code: not code.series_id, default=None)
