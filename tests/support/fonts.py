"""The only system fonts that the tests see, so that a layout is the same on every machine.

DejaVu is all that a bare server has, and the widest of the common fonts. The files are those that
come with Matplotlib, since a machine may have none.
"""

import shutil
from html import escape
from importlib.metadata import distribution

import pytest

_FILES = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono", "DejaVuSansMono-Bold")
_CONFIGURATION = """<fontconfig>
  <dir>{folder}/fonts</dir>
  <cachedir>{folder}/cache</cachedir>
  <alias><family>monospace</family><prefer><family>DejaVu Sans Mono</family></prefer></alias>
  <match><edit name="family" mode="append_last"><string>DejaVu Sans</string></edit></match>
</fontconfig>"""


@pytest.fixture(scope="session", autouse=True)
def _only_dejavu(tmp_path_factory):
    """Chromium and WeasyPrint run in child processes, which inherit the variable."""
    folder = tmp_path_factory.mktemp("fontconfig")
    source = distribution("matplotlib").locate_file("matplotlib/mpl-data/fonts/ttf")
    (folder / "fonts").mkdir()
    for name in _FILES:
        shutil.copy(source / f"{name}.ttf", folder / "fonts")
    (folder / "fonts.conf").write_text(_CONFIGURATION.format(folder=escape(str(folder))))
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FONTCONFIG_FILE", str(folder / "fonts.conf"))
        yield
