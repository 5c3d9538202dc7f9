"""What `run` and `run.cmd` do: prepare .venv when needed, then start a command or the tests.

It uses only the standard library, in syntax that an old Python can read far enough to say so.
"""

import hashlib
import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
LOCK = VENV / "preparing.lock"
PYTHON = VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
OLDEST = (3, 11)
# The newest that scripts/check_wheels.py has found wheels for.
NEWEST = (3, 15)
# The headless shell comes first, since the tests take half as long in it.
CHROMIUM_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "chrome",
)


def main(arguments: "list[str]") -> None:
    if sys.version_info < OLDEST:
        found = sys.version.split()[0]
        sys.exit(
            f"Bondebridge needs Python 3.11 or newer, but this is {found}. Get it from python.org."
        )
    # The project is not installed in .venv, and the processes that it starts must find it too.
    search = [str(ROOT), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, search))
    if arguments[:1] == ["test"]:
        prepare(["requirements.txt", "requirements-dev.txt"])
        test(arguments[1:])
    else:
        prepare(["requirements.txt"])
        become([str(ROOT / "manage.py"), *arguments])


def prepare(requirements: "list[str]") -> None:
    if not outdated(requirements):
        return
    VENV.mkdir(exist_ok=True)
    with LOCK.open("a") as lock:
        wait_for(lock.fileno())
        # Whoever held the lock may have done the work.
        missing = outdated(requirements)
        if not missing:
            return
        if not (stamp("venv").exists() and PYTHON.exists()):
            make_venv()
            missing = requirements
        say("Installing what Bondebridge needs. This takes a minute, and needs the internet.")
        options = ["--quiet", "--disable-pip-version-check", "--no-input"]
        options += [f"--requirement={ROOT / name}" for name in missing]
        install(options)
        for name in missing:
            stamp(name).write_text(digest(name))


def install(options: "list[str]") -> None:
    pip = subprocess.run(
        [str(PYTHON), "-m", "pip", "install", *options],
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        errors="replace",
    )
    sys.stderr.write(pip.stdout)
    if pip.returncode:
        sys.exit(f"The installation failed. {cause(pip.stdout)}")


def cause(pips_words: str) -> str:
    """pip says "No matching distribution" without a network too, but only after trying again."""
    unbuilt = re.search("subprocess-exited-with-error|Failed building wheel", pips_words)
    if not unbuilt and re.search("Retrying|Connection|timed out|HTTP error|SSL", pips_words):
        return "Check the internet connection, and run this again."
    named = re.search(r"(?:distribution found for|building wheel for) (\S+)", pips_words)
    if not (named or unbuilt):
        return "The lines above say why."
    return (
        f"{named[1] if named else 'A package'} has no wheel for Python {sys.version.split()[0]} "
        f"on {sysconfig.get_platform()}. Use the download, or delete .venv and use a 64-bit "
        f"Python from 3.{OLDEST[1]} to 3.{NEWEST[1]}."
    )


def outdated(requirements: "list[str]") -> "list[str]":
    return [
        name
        for name in requirements
        if not (
            PYTHON.exists() and stamp(name).exists() and stamp(name).read_text() == digest(name)
        )
    ]


def stamp(name: str) -> Path:
    """Written when a step is complete, so that an interrupted one is done again."""
    return VENV / f"{name}.done"


def digest(name: str) -> str:
    return hashlib.sha256((ROOT / name).read_bytes()).hexdigest()


def wait_for(lock: int) -> None:
    """The system lets go of this lock when the process ends, however it ends."""
    told = False
    while True:
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(lock, msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            if not told:
                say("Waiting for another start to finish installing.")
            told = True
            time.sleep(0.2)
        else:
            return


def make_venv() -> None:
    say(f"Preparing {VENV}")
    python = getattr(sys, "_base_executable", sys.executable)
    # The launcher may have been started by the very Python that is about to be removed.
    python = os.path.realpath(python)
    for leftover in VENV.iterdir():
        if leftover.is_dir() and not leftover.is_symlink():
            shutil.rmtree(leftover)
        elif leftover != LOCK:
            leftover.unlink()
    if not succeeds([python, "-m", "venv", str(VENV)]):
        sys.exit("Python could not make .venv. On Debian and Ubuntu: sudo apt install python3-venv")
    stamp("venv").touch()


def find_chromium() -> "str | None":
    return next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)


def test(arguments: "list[str]") -> None:
    fetch = [str(PYTHON), "-m", "playwright", "install", "--only-shell", "chromium"]
    if not find_chromium() and not succeeds(fetch):
        say("Chromium is not on PATH and could not be installed: the browser tests are skipped.")
    # With no tests named, pytest finds them only from the project's root.
    if not any(os.path.lexists(word.split("::")[0]) for word in arguments):
        os.chdir(ROOT)
    options = ["-c", str(ROOT / "pyproject.toml"), "-n", "auto", "--maxprocesses", "8"]
    # The files are handed out in the order that tests/support/ordering.py gives them.
    options += ["--dist", "loadfile", "--no-loadscope-reorder"]
    # Sets then have the same order in every run.
    os.environ.setdefault("PYTHONHASHSEED", "0")
    become(["-m", "pytest", *options, *arguments])


def become(arguments: "list[str]") -> None:
    """Hands over to .venv's Python, which then gets the signals and sets the exit status."""
    command = [str(PYTHON), *arguments]
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows has no exec. Ctrl-C reaches both processes, and is the child's to answer.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


def succeeds(command: "list[str]") -> bool:
    """Standard input and output are kept for the command that was asked for."""
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr) == 0


def say(sentence: str) -> None:
    print(sentence, file=sys.stderr, flush=True)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"Cannot prepare {VENV}: {error}")
