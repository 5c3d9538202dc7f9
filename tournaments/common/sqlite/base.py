"""Django's backend, but it notices when its file is deleted, moved or swapped for another.

SQLite itself goes on writing to such a file, and calls that saved.
"""

from pathlib import Path
from typing import Any

from django.db import OperationalError
from django.db.backends.sqlite3 import base
from django.db.models.lookups import In

from tournaments.common.sqlite.long_lists import in_as_one_variable

In.as_sqlite = in_as_one_variable  # type: ignore[attr-defined]


class DatabaseWrapper(base.DatabaseWrapper):
    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        connection = super().get_new_connection(conn_params)
        self._opened = self._file()
        return connection

    def commit(self) -> None:
        if self.connection is not None and self._file() != self._opened:
            raise OperationalError(f"{self.settings_dict['NAME']} has been moved or deleted")
        super().commit()

    def _file(self) -> int | None:
        try:
            return Path(self.settings_dict["NAME"]).stat().st_ino
        except OSError:
            return None
