"""The check of wheels, with pip and a folder that stands for the index."""

from zipfile import ZipFile

import pytest
from packaging.requirements import Requirement

from scripts import check_wheels
from scripts.check_wheels import SYSTEMS, Target, faults

WINDOWS, WINDOWS_ARM, _, MAC, *_ = (Target(system, 13) for system in SYSTEMS)


@pytest.fixture
def publish(tmp_path, monkeypatch):
    (index := tmp_path / "index").mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(index))

    def wheel(name, tag, *lines):
        about = ["Metadata-Version: 2.1", f"Name: {name}", "Version: 1.0", *lines]
        with ZipFile(index / f"{name}-1.0-{tag}.whl", "w") as file:
            file.writestr(f"{name}-1.0.dist-info/METADATA", "\n".join(about))
            file.writestr(f"{name}-1.0.dist-info/WHEEL", "Wheel-Version: 1.0")

    return wheel


@pytest.fixture
def check(tmp_path):
    (kept := tmp_path / "kept").mkdir()
    return lambda target, *pins: " ".join(faults([*map(Requirement, pins)], target, kept))


def test_a_wheel_counts_only_where_it_fits_and_markers_are_the_targets(publish, check):
    publish("quill", "cp313-cp313-win_amd64")
    publish("quill", "cp313-cp313-macosx_14_0_arm64")
    assert check(WINDOWS, "quill==1.0") == ""
    assert "quill==1.0" in check(MAC, "quill==1.0")
    assert "quill==1.0" in check(WINDOWS_ARM, "quill==1.0 ; sys_platform == 'win32'")
    assert check(WINDOWS_ARM, "quill==1.0 ; platform_machine != 'ARM64'") == ""


def test_what_a_pin_needs_on_the_target_must_be_pinned_too(publish, check):
    publish("quill", "py3-none-any", "Requires-Dist: ink[red] ; sys_platform == 'win32'")
    publish("ink", "py3-none-any", "Requires-Dist: dye>=1 ; extra == 'red'")
    assert check(WINDOWS, "quill==1.0", "ink==1.0") == "dye>=1 is needed, but not pinned"
    assert check(MAC, "quill==1.0") == ""


@pytest.mark.parametrize(("newest", "status"), [("3.99", 0), ("3.15", 1)])
def test_one_python_without_a_wheel_fails_it(publish, tmp_path, monkeypatch, newest, status):
    publish("quill", "py3-none-any", f"Requires-Python: <{newest}")
    (pins := tmp_path / "pins.txt").write_text("quill==1.0\n")
    monkeypatch.setattr("sys.argv", ["check_wheels", str(pins)])
    monkeypatch.setattr(check_wheels, "SYSTEMS", SYSTEMS[:1])
    assert check_wheels.main() == status
