"""What pages show of a series."""

from typing import Any

from django import template

from tournaments.core import access
from tournaments.models import Event, Series
from tournaments.series.people import counted_as_one
from tournaments.series.privacy import held_outside, in_the_hall, named_outside
from tournaments.series.questions import open_questions

_QUESTIONS_AT_A_TIME = 5

register = template.Library()


@register.filter
def own_series(event: Event, user: access.Visitor) -> Series | None:
    """The event's series, if the user organises it."""
    return access.series_of(user).filter(pk=event.series_id).first() if event.series_id else None


@register.inclusion_tag("series/questions.html")
def same_person_questions(series: Series | None) -> dict[str, Any]:
    asked = open_questions(series.pk) if series else []
    return {
        "series": series,
        "as_one": counted_as_one(series.pk) if series else [],
        "questions": asked[:_QUESTIONS_AT_A_TIME],
        "more": len(asked[_QUESTIONS_AT_A_TIME:]),
    }


@register.inclusion_tag("series/anonymise_reach.html")
def anonymise_reach(series: Series, person_key: str, user: access.Visitor) -> dict[str, Any]:
    outside = held_outside(series, person_key, user)
    beyond = named_outside(series, person_key).exclude(pk__in=[event.pk for event in outside])
    away = in_the_hall(*series.events.all(), *outside)
    return {"series": series, "outside": outside, "beyond": beyond.count(), "away": away}
