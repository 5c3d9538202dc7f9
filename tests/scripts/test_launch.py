"""`run` and its launcher, in a checkout whose program only repeats what it was given."""

import ast
import json
import os
import shutil
import socket
import subprocess
import sys

import pytest

from tests.support.folders import ROOT

SCRIPT = "run.cmd" if sys.platform == "win32" else "run"
PROGRAM = """
import json, os, sys
print(json.dumps([sys.prefix, os.getcwd(), sys.argv[1:], sys.stdin.read()]))
sys.exit(3)
"""


def start(checkout, *arguments, **variables):
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    env = os.environ | {"PIP_NO_INDEX": "1"} | variables
    command = [checkout / SCRIPT, *arguments]
    return subprocess.Popen(command, cwd=checkout.parent, env=env, text=True, **pipes)


def finish(process, typed=""):
    out, err = process.communicate(typed, timeout=300)
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


@pytest.fixture(scope="module")
def checkout(tmp_path_factory):
    folder = tmp_path_factory.mktemp("home").resolve() / "my bondebridge"
    shutil.copytree(ROOT / "scripts", folder / "scripts")
    shutil.copy(ROOT / SCRIPT, folder)
    (folder / "manage.py").write_text(PROGRAM)
    (folder / "requirements.txt").write_text("pip\n")
    (folder / "requirements-dev.txt").write_text("./not-here.whl\n")
    return folder


@pytest.fixture(scope="module", autouse=True)
def first_starts(checkout):
    together = [start(checkout, "serve"), start(checkout, "serve")]
    return [finish(process) for process in together]


def test_two_starts_at_once_both_work_and_only_one_installs(first_starts):
    assert [json.loads(one.stdout)[2] for one in first_starts] == [["serve"], ["serve"]]
    assert sorted("Installing" in one.stderr for one in first_starts) == [False, True]


def test_a_later_start_is_silent_and_passes_everything_on(checkout):
    done = finish(start(checkout, "score", "my sheet.csv"), typed="1,2")
    arguments = ["score", "my sheet.csv"]
    assert json.loads(done.stdout) == [
        str(checkout / ".venv"),
        str(checkout.parent),
        arguments,
        "1,2",
    ]
    assert (done.returncode, done.stderr) == (3, "")


def test_changed_requirements_are_installed(checkout):
    (checkout / "requirements.txt").write_text("pip>=1\n")
    done = finish(start(checkout, "serve"))
    assert (done.returncode, "Installing" in done.stderr) == (3, True)


def test_only_the_tests_need_the_development_tools_and_a_failure_is_tried_again(checkout):
    for _ in range(2):
        done = finish(start(checkout, "test"))
        assert (done.returncode, done.stdout) == (1, "")
        assert "The installation failed." in done.stderr


def test_a_missing_wheel_is_named_and_the_internet_is_not_blamed(checkout, tmp_path):
    (tmp_path / "quill-1.0-cp311-cp311-sunos_sparc.whl").touch()
    (checkout / "requirements-dev.txt").write_text("quill==1.0\n")
    said = finish(start(checkout, "test", PIP_FIND_LINKS=str(tmp_path))).stderr.splitlines()[-1]
    assert said.startswith("The installation failed. quill==1.0 has no wheel for Python 3.")
    assert "internet" not in said


def test_the_internet_is_blamed_when_the_index_cannot_be_reached(checkout):
    (checkout / "requirements-dev.txt").write_text("quill==1.0\n")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        index = f"http://127.0.0.1:{deaf.getsockname()[1]}/"
        indexes = {"PIP_INDEX_URL": index, "PIP_EXTRA_INDEX_URL": index, "no_proxy": "127.0.0.1"}
        done = finish(start(checkout, "test", PIP_NO_INDEX="0", PIP_RETRIES="1", **indexes))
    assert done.stderr.endswith("Check the internet connection, and run this again.\n")


def test_an_old_python_gets_one_sentence(checkout):
    launcher = checkout / "scripts/launch.py"
    ast.parse(launcher.read_text(), feature_version=(3, 6))
    pretend = "import runpy, sys; sys.version_info = (3, 9); sys.version = '3.9.6 (default)'"
    code = f"{pretend}; runpy.run_path(sys.argv[1], run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", code, launcher], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (
        1,
        "Bondebridge needs Python 3.11 or newer, but this is 3.9.6. Get it from python.org.\n",
    )
