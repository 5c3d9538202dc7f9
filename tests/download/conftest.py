"""The built folder, unpacked by someone who has no Python."""

import os
import shutil

import pytest

from scripts.build_download import FOLDER
from tests.support.serving import Installation


@pytest.fixture
def download(tmp_path, monkeypatch):
    """An installation whose PATH is one empty folder, and whose environment is a desktop's."""
    assert FOLDER.is_dir(), "Build the folder first: python -m scripts.build_download"
    unpacked = tmp_path / "Mine nedlastinger på PC"
    same_disk = FOLDER.stat().st_dev == tmp_path.stat().st_dev
    shutil.copytree(FOLDER, unpacked, True, copy_function=os.link if same_disk else shutil.copy2)
    (programs := tmp_path / "programs").mkdir()
    monkeypatch.chdir(programs)
    site = Installation(tmp_path / "data")
    site.program, site.unpacked, site.programs = [unpacked / "Bondebridge"], unpacked, programs
    site.env = {
        "PATH": str(programs),
        "HOME": str(tmp_path),
        "TMPDIR": str(programs),
        "FONTCONFIG_FILE": os.environ["FONTCONFIG_FILE"],
        "BONDEBRIDGE_DATA": str(site.folder),
        # The machine may be on no network, and cards need an address that is not its own.
        "BONDEBRIDGE_URL": "http://hall.test",
    }
    yield site
    site.kill()
    shutil.rmtree(unpacked)
