from django.utils.translation import gettext as _

from tournaments.refusals import Refused


class InvalidFile(Refused):
    def __init__(self, detail: str) -> None:
        super().__init__(detail, attr="file")


class UnreadableFile(InvalidFile):
    def __init__(self) -> None:
        super().__init__(_("The file is damaged, or is not plain text, CSV, xlsx, xls or ods."))
