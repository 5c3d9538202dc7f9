"""Builds the folder that runs with no Python, for this system: python -m scripts.build_download

It uses only the standard library. What it installs goes in build/, apart from the tests' tools.
"""

import shutil
import subprocess
import sys
import venv
from argparse import ArgumentParser

from scripts.launch import ROOT
from tournaments import __version__

BUILD, DIST = ROOT / "build", ROOT / "dist"
PYTHON = BUILD / "venv" / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
FOLDER = DIST / ("Bondebridge.app" if sys.platform == "darwin" else "Bondebridge")


def main() -> None:
    parser = ArgumentParser("python -m scripts.build_download", description=__doc__)
    parser.add_argument("--pack", metavar="SYSTEM", help="also pack it in a file named for this")
    system = parser.parse_args().pack
    venv.create(BUILD / "venv", clear=True, with_pip=True, symlinks=sys.platform != "win32")
    pins = [f"--requirement=requirements{kind}.txt" for kind in ("", "-build")]
    _run("pip", "install", "--quiet", "--no-compile", "--only-binary=:all:", *pins)
    places = [f"--distpath={DIST}", f"--workpath={BUILD / 'work'}"]
    _run(
        "PyInstaller",
        "--noconfirm",
        "--clean",
        "--log-level=WARN",
        *places,
        "scripts/download.spec",
    )
    if sys.platform != "darwin":
        # A Mac's download is the app alone, which nothing may be added to once it is signed.
        shutil.copy(ROOT / "scripts/download.txt", FOLDER / "LES MEG - READ ME.txt")
    print(f"Built {FOLDER}")
    if system:
        print(f"Packed {_packed(system)}")


def _run(module: str, *arguments: str) -> None:
    if subprocess.call([PYTHON, "-m", module, *arguments], cwd=ROOT):
        sys.exit(f"The download was not built, since {module} failed.")


def _packed(system: str) -> str:
    # Python's zip would lose the links between the folder's libraries, but Windows has none.
    kind = "zip" if sys.platform == "win32" else "gztar"
    name = DIST / f"bondebridge-{__version__}-{system}"
    return shutil.make_archive(str(name), kind, DIST, FOLDER.name)


if __name__ == "__main__":
    main()
