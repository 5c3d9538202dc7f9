"""The program in the download. A double click starts the site, and arguments run a command."""

import multiprocessing
import os
import runpy
import subprocess
import sys

from tournaments.common.processes import RUN_MODULE, module_process


def main() -> None:
    _keep_own_libraries_from_other_programs()
    multiprocessing.freeze_support()
    if tuple(sys.argv[1:3]) == RUN_MODULE:
        del sys.argv[:3]
        runpy.run_module(sys.argv[0], run_name="__main__")
    elif sys.argv[1:]:
        from tournaments.site import cli

        cli.main()
    elif sys.platform == "linux":
        runpy.run_module("tournaments.site.double_click", run_name="__main__")
    else:
        start_unseen()


def start_unseen() -> None:
    """Leaves the work to another process, so that this one can end.

    On Windows its console closes with it. macOS ignores a double click on a program that runs.
    """
    subprocess.Popen(
        **module_process("tournaments.site.double_click"),
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )


def _keep_own_libraries_from_other_programs() -> None:
    """On Linux, PyInstaller's search path would give the browser this folder's libraries."""
    os.environ.pop("LD_LIBRARY_PATH", None)
    if before := os.environ.pop("LD_LIBRARY_PATH_ORIG", None):
        os.environ["LD_LIBRARY_PATH"] = before
    # This program's own child processes then set the path anew.
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"


if __name__ == "__main__":
    main()
