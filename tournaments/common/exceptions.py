"""Refusals. Pages, the API and commands each present a refusal in their own way."""

from typing import Any

from django.utils.translation import gettext as _

from scoring.errors import Refusal


class Refused(Refusal):
    """A request that cannot be met, with the reason in the reader's language.

    `attr` names the field at fault, and `facts` are added to the API's reply.
    """

    status = 400

    def __init__(
        self, detail: str, *, code: str = "invalid", attr: str | None = None, **facts: Any
    ) -> None:
        super().__init__(detail)
        self.detail, self.code, self.attr, self.facts = detail, code, attr, facts


class Forbidden(Refused):
    status = 403


class Conflict(Refused):
    """The request is sound, but the event is not in a state to take it."""

    status = 409


class TooLarge(Refused):
    status = 413

    def __init__(self, detail: str, *, attr: str | None = None) -> None:
        super().__init__(detail, code="too_large", attr=attr)


class Unavailable(Refused):
    status = 503


class Gone(Refused):
    """What was to be changed has been removed since the request began."""

    status = 404

    def __init__(self, detail: str = "") -> None:
        super().__init__(detail or _("Someone has just removed this."), code="not_found")
