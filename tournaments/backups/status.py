"""How the backups are doing, for the pages and `doctor`."""

import tempfile
from contextlib import suppress

from django.utils.translation import gettext as _

from tournaments.backups import files, local, scheduler, second_folder
from tournaments.backups.folder import Trigger
from tournaments.common import notes
from tournaments.common.exceptions import Unavailable


def problems() -> list[str]:
    """What is known to be wrong. It writes nothing, so any page may ask."""
    cause = notes.read("backups-fault")
    return [
        text for text in (cause and local.failure_message(cause), second_folder.problem()) if text
    ]


def try_folders() -> list[str]:
    """As `problems`, after trying both folders, and trying again a backup that failed."""
    if notes.read("backups-fault"):
        with suppress(Unavailable):
            local.back_up(Trigger.ASKED)
    folder = local.local_folder().path
    try:
        folder.mkdir(mode=0o700, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as fault:
        notes.try_write("backups-fault", files.cause(fault))
    second_folder.copy_newest()
    return problems()


def describe_schedule() -> str:
    """What happens without anyone asking."""
    if not files.live_file():
        return _(
            "On PostgreSQL the site makes no backups by itself. Run “bondebridge backup FILE” "
            "on a schedule, or use the database's own backups."
        )
    sentence = _("A backup is made every %(minutes)d minutes while things change.")
    if folder := second_folder.get_path():
        sentence += " " + _("Each is copied to %(folder)s.")
    else:
        sentence += " " + _("They are on this computer only. A USB stick can get a copy of each.")
    return sentence % {"minutes": scheduler.MINUTES, "folder": folder}
