from django.utils.translation import gettext as _

from tournaments.common.exceptions import Refused


class InvalidFile(Refused):
    def __init__(self, detail: str) -> None:
        super().__init__(detail, attr="file")


class UnreadableFile(InvalidFile):
    def __init__(self) -> None:
        message = _("The file is damaged or cut short, or is not text, CSV, xlsx, xls or ods.")
        super().__init__(message)
