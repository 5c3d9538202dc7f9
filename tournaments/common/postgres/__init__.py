"""The database backend for PostgreSQL, and its settings."""

from typing import Any

import environ
from django.core.exceptions import ImproperlyConfigured

_CONNECTING = {
    "application_name": "bondebridge",
    "connect_timeout": 5,
    # A database machine that has vanished is given up after half a minute of silence.
    "keepalives_idle": 15,
    "keepalives_interval": 5,
    "keepalives_count": 3,
    "tcp_user_timeout": 30_000,
}
# The pool doubles its pauses between attempts to connect, so it must give up early and begin anew.
_POOL = {"min_size": 2, "timeout": 30, "max_idle": 60, "reconnect_timeout": 2}


def database_settings(url: str) -> dict[str, Any]:
    """The entry for DATABASES. The URL's query holds libpq's options, and `pool_size`."""
    # The URL is never repeated in a message, since it may hold a password.
    wrong = ImproperlyConfigured("DATABASE_URL must be like postgres://user:password@host/database")
    if not url.startswith(("postgres://", "postgresql://")):
        raise wrong
    try:
        database: dict[str, Any] = environ.Env.db_url_config(url)
    except ValueError:
        raise wrong from None
    if not database["NAME"]:
        raise wrong
    options = _CONNECTING | database.get("OPTIONS", {})
    size = options.pop("pool_size", 20)
    # Live updates keep one connection, and a backup may hold another.
    if not isinstance(size, int) or size < 4:
        raise ImproperlyConfigured("The pool_size in DATABASE_URL must be a number, at least 4.")
    return database | {
        "ENGINE": __name__,
        "CONN_MAX_AGE": 0,
        "OPTIONS": options | {"pool": _POOL | {"max_size": size}},
    }
