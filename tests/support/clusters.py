"""A private PostgreSQL server on loopback, in a temporary folder.

`python -m tests.support.clusters COMMAND...` runs a command with DATABASE_URL set to one.
"""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Cluster:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"postgres://postgres@127.0.0.1:{self.port}/postgres"
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if sys.platform != "win32" and os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "--no-sync", "--auth=trust", "-Upostgres", "-EUTF8", "--locale=C")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -c unix_socket_directories= -c fsync=off"
        self._run("pg_ctl", "start", "--wait", "--log=log", "-o", options)

    def stop(self):
        """Without warning, as in a crash."""
        if (self.folder / "data" / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "--wait", "--mode=immediate")

    def _run(self, program, *arguments):
        debians = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{program}"))
        command = [debians[-1] if debians else program, *arguments, "-D", "data"]
        subprocess.run(
            command, cwd=self.folder, user=self.user, check=True, stdout=subprocess.DEVNULL
        )


@contextmanager
def private_cluster(parent=None):
    with tempfile.TemporaryDirectory(prefix="bondebridge-postgres-", dir=parent) as folder:
        cluster = Cluster(Path(folder))
        try:
            cluster.start()
            yield cluster
        finally:
            cluster.stop()


if __name__ == "__main__":
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(1))
    with private_cluster() as running:
        sys.exit(subprocess.call(sys.argv[1:], env=os.environ | {"DATABASE_URL": running.url}))
