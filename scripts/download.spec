"""What PyInstaller puts in the download. scripts/build_download.py runs it."""

import re
import sys
from importlib.metadata import distribution
from pathlib import Path

from packaging.requirements import Requirement
from PyInstaller.utils.hooks import collect_data_files, copy_metadata

ROOT = Path(SPECPATH).parent
# Settings name parts of these in strings, which PyInstaller cannot follow. It knows Django itself.
NAMED_IN_STRINGS = (
    *("axes", "drf_spectacular", "drf_spectacular_sidecar", "drf_standardized_errors"),
    *("chardet", "font_source_sans_pro", "rest_framework", "uvicorn", "whitenoise"),
)
# Windows is slow to unpack thousands of small files.
UNUSED = re.compile(
    r"\.(pyi?|po|map)$|/locale/(?!(nb|no|en)/)[^/]+/|^django/contrib/(admin|admindocs|gis)/"
)


def modules(folder):
    """By their files, since many cannot be imported before Django is set up."""
    names = (file.relative_to(folder.parent).with_suffix("") for file in folder.rglob("*.py"))
    return [".".join(name.parts).removesuffix(".__init__") for name in names]


installed = Path(distribution("django").locate_file(""))
folders = [ROOT / "scoring", ROOT / "tournaments", *(installed / name for name in NAMED_IN_STRINGS)]
files = [
    (ROOT / "LICENSE", "."),
    (ROOT / "templates", "tournaments/templates"),
    (ROOT / "tournaments/static", "tournaments/static"),
    (ROOT / "tournaments/locale", "tournaments/locale"),
]
for name in (*NAMED_IN_STRINGS, "certifi", "weasyprint"):
    files += collect_data_files(name)
# Each package's licence, and the versions that the static files' hash is made from.
for pin in map(Requirement, (ROOT / "requirements.txt").read_text().splitlines()):
    if not pin.marker or pin.marker.evaluate():
        files += copy_metadata(pin.name)

# The usual hook takes along whatever parts of Pango the building machine happens to have.
Path(workpath, "hook-weasyprint.py").touch()

found = Analysis(
    [ROOT / "scripts/download_program.py"],
    pathex=[ROOT],
    hookspath=[workpath],
    datas=files,
    hiddenimports=[module for folder in folders for module in modules(folder)],
    excludes=["django.contrib.gis", "setuptools", "tkinter"],
)
program = EXE(
    PYZ(found.pure),
    found.scripts,
    [("X utf8", None, "OPTION")],
    name="Bondebridge",
    exclude_binaries=True,
    # Commands need a console on Windows. A double click closes it at once.
    console=sys.platform != "darwin",
    upx=False,
)
used = [entry for entry in found.datas if not UNUSED.search(Path(entry[0]).as_posix())]
folder = COLLECT(program, found.binaries, used, name="Bondebridge", upx=False)
if sys.platform == "darwin":
    BUNDLE(folder, name="Bondebridge.app", info_plist={"LSUIElement": True})
