"""Sessions that last a fortnight from their last day of use, and not from the sign-in.

Django's SESSION_SAVE_EVERY_REQUEST would do that with a write for every page.
"""

from datetime import timedelta
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.utils import timezone

_RENEWED_AFTER = timedelta(hours=12)


class SessionStore(db.SessionStore):
    # What it held, if it is saved for its age.
    _renewed: dict[str, Any] | None = None

    def load(self) -> dict[str, Any]:
        if (row := self._get_session_from_db()) is None:  # type: ignore[attr-defined]
            return {}
        saved_at = row.expire_date - timedelta(seconds=self.get_session_cookie_age())
        data = self.decode(row.session_data)
        if data and timezone.now() - saved_at > _RENEWED_AFTER:
            self.modified, self._renewed = True, dict(data)
        return data

    def save(self, must_create: bool = False) -> None:
        try:
            super().save(must_create)
        except UpdateError:
            # A page that only reads must still open on a full disk.
            if dict(self.items()) != self._renewed:
                raise
