"""Gets the data folder and the database ready for use."""

from django.conf import settings
from django.core.management import call_command
from django.db import DEFAULT_DB_ALIAS, connection, connections
from django.db.migrations.executor import MigrationExecutor
from filelock import FileLock

from tournaments.backups import databases, files, local
from tournaments.backups.folder import Trigger
from tournaments.common.exceptions import Unavailable
from tournaments.common.postgres.locks import migration_lock


def prepare_database() -> None:
    """Makes the secret key and migrates, quietly. Commands that start together take turns."""
    try:
        settings.DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
        with preparing_lock(), migration_lock():
            refuse_newer_release()
            # The key is made when it is first read.
            str(settings.SECRET_KEY)
            executor = MigrationExecutor(connection)
            if executor.migration_plan(executor.loader.graph.leaf_nodes()):
                if executor.loader.applied_migrations and files.live_file():
                    local.back_up(Trigger.UPGRADE)
                call_command("migrate", verbosity=0, interactive=False)
    except OSError as error:
        raise Unavailable(
            f"Cannot use the data folder {settings.DATA}: {error.strerror}. "
            "Set BONDEBRIDGE_DATA to a folder that you can write to."
        ) from error


def preparing_lock() -> FileLock:
    return FileLock(settings.DATA / "preparing.lock")


def refuse_newer_release() -> None:
    if databases.is_from_newer_release(connections[DEFAULT_DB_ALIAS]):
        raise Unavailable(
            f"The database {connection.settings_dict['NAME']} is from a newer release of "
            "Bondebridge, and has not been changed. Upgrade to use it."
        )
