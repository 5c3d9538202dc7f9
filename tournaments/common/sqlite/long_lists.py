"""Lets `__in` take a list of any length, in every query and prefetch.

Django gives each value a variable of its own, and SQLite as Python ships it allows 32,766.
"""

import json
from typing import Any

from django.db.models.lookups import In

_LONG = 500


def in_as_one_variable(lookup: "In[Any]", compiler: Any, connection: Any) -> tuple[str, Any]:
    sql, values = lookup.as_sql(compiler, connection)
    if len(values) < _LONG or not lookup.rhs_is_direct_value():
        return sql, values
    column, _in, blanks = sql.rpartition(" IN ")
    count = blanks.count("%s")
    own, listed = values[: len(values) - count], values[len(values) - count :]
    is_plain = blanks == f"({', '.join(['%s'] * count)})"
    if not is_plain or not all(isinstance(value, int | str) for value in listed):
        return sql, values
    return f"{column} IN (SELECT value FROM json_each(%s))", [*own, json.dumps(listed)]
