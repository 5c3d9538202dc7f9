"""Writes to a series take turns, with each other and with those to its events."""

from collections.abc import Callable
from functools import wraps
from typing import Concatenate, ParamSpec, TypeVar

from tournaments.common.exceptions import Gone
from tournaments.core.transactions import site_transaction
from tournaments.models import Series
from tournaments.models.series import new_series_key

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")
_Service = Callable[Concatenate[Series, _Arguments], _Result]


def changes_series(service: _Service[_Arguments, _Result]) -> _Service[_Arguments, _Result]:
    """Runs a service whole or not at all. The series is read afresh, and gets a new stamp."""

    @wraps(service)
    def locked(series: Series, /, *args: _Arguments.args, **kwargs: _Arguments.kwargs) -> _Result:
        with site_transaction():
            # An entry takes its event's lock and then the series', so the order is the same here.
            list(series.events.select_for_update(no_key=True).order_by("pk").values_list("pk"))
            if not Series.objects.filter(pk=series.pk).update(stamp=new_series_key()):
                raise Gone
            series.refresh_from_db()
            return service(series, *args, **kwargs)

    return locked
