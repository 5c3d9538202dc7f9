"""A folder of backups: what they are called, and which are kept."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from tournaments.backups.files import UNFINISHED

_TIME = "%Y%m%d-%H%M%S-%f%z"
_NAME = re.compile(r"bondebridge-(\d{8}-\d{6}-\d{6}Z)-([a-z]+)\.sqlite3")
_LATEST, _HOURS, _DAYS, _OF_OTHER_KINDS = 10, 12, 7, 5


class Trigger(TextChoices):
    PLAY = "play", _("During play")
    ASKED = "asked", _("On request")
    UPGRADE = "upgrade", _("Before an upgrade")
    RESTORE = "restore", _("Before a restore")
    DELETION = "deletion", _("Before an event was deleted")
    RESET = "reset", _("Before a sheet was reset")
    REMOVAL = "removal", _("Before players were removed")
    IMPORT = "import", _("Before imported nights were replaced")
    DAMAGED = "damaged", _("A damaged database that was set aside")


@dataclass(frozen=True)
class Backup:
    path: Path
    at: datetime
    trigger: Trigger
    size: int


@dataclass(frozen=True)
class BackupFolder:
    """Files with other names are never touched."""

    path: Path

    def backups(self) -> list[Backup]:
        """The newest first."""
        found = []
        for path in sorted(self.path.glob("bondebridge-*.sqlite3"), reverse=True):
            if named := read_name(path.name):
                with suppress(OSError):
                    found.append(Backup(path, *named, path.stat().st_size))
        return found

    def newest(self) -> Backup | None:
        return next((one for one in self.backups() if one.trigger != Trigger.DAMAGED), None)

    def new_path(self, trigger: Trigger) -> Path:
        moment = timezone.now().strftime(_TIME).replace("+0000", "Z")
        return self.path / f"bondebridge-{moment}-{trigger.value}.sqlite3"

    def prune(self, latest: Path) -> None:
        """`latest` stays even if the clock has been set back."""
        self.keep_only({latest, *(one.path for one in _worth_keeping(self.backups()))})

    def keep_only(self, kept: set[Path]) -> None:
        for backup in self.backups():
            if backup.path not in kept:
                backup.path.with_name(f"{backup.path.name}-wal").unlink(missing_ok=True)
                backup.path.unlink(missing_ok=True)
        for leftover in self.path.glob(f"*{UNFINISHED}*"):
            leftover.unlink(missing_ok=True)


def read_name(name: str) -> tuple[datetime, Trigger] | None:
    """When and why a backup was made, if the site has named it."""
    with suppress(ValueError, OverflowError):
        if named := _NAME.fullmatch(name):
            return datetime.strptime(named[1], _TIME).astimezone(UTC), Trigger(named[2])
    return None


def _worth_keeping(backups: Sequence[Backup]) -> list[Backup]:
    """Each trigger has its own share, so that a day of play pushes out no other backup."""
    kept: list[Backup] = []
    for trigger in Trigger:
        alike = [one for one in backups if one.trigger == trigger]
        kept += alike[: _LATEST if trigger == Trigger.PLAY else _OF_OTHER_KINDS]
    of_play = [one for one in reversed(backups) if one.trigger == Trigger.PLAY]
    for period, count in (("%F %H", _HOURS), ("%F", _DAYS)):
        last_of_each = {one.at.strftime(period): one for one in of_play}
        kept += list(last_of_each.values())[-count:]
    return kept
