import os
import subprocess
import sys

import pytest

from tests.support.folders import ROOT


@pytest.mark.parametrize(("ci", "summary"), [("", "1 skipped"), ("true", "1 failed")])
def test_a_skip_fails_only_in_ci(tmp_path, ci, summary):
    (tmp_path / "test_it.py").write_text("import pytest\ndef test_it(): pytest.skip('no')")
    env = os.environ | {"CI": ci, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    command = [sys.executable, "-m", "pytest", "-p", "tests.support.skipping"]
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert summary in done.stdout
