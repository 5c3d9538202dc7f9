"""Checks that what `./run` installs needs no compiler anywhere: python -m scripts.check_wheels

It asks pip for a wheel of each pin, for every supported system and Python, and exits with 1 if
one is missing. pip's --platform leaves markers as on this machine, so they are evaluated here.
"""

import subprocess
import sys
from argparse import ArgumentParser
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.metadata import PackageMetadata, PathDistribution
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import Path as InZip

from packaging import tags
from packaging.requirements import Requirement
from packaging.specifiers import SpecifierSet
from packaging.utils import NormalizedName, canonicalize_name, parse_wheel_filename

from scripts.launch import NEWEST, OLDEST, ROOT


@dataclass(frozen=True)
class System:
    name: str
    sys_platform: str
    platform_system: str
    machine: str
    platforms: tuple[str, ...]
    oldest: int = OLDEST[1]


def _macos(name: str, machine: str) -> System:
    return System(name, "darwin", "Darwin", machine, tuple(tags.mac_platforms((13, 0), machine)))


def _linux(name: str, machine: str) -> System:
    """With glibc 2.28, which Debian 10 and Red Hat 8 have."""
    kinds = [*(f"manylinux_2_{minor}" for minor in range(28, 4, -1)), "manylinux2014"]
    return System(name, "linux", "Linux", machine, tuple(f"{kind}_{machine}" for kind in kinds))


SYSTEMS = (
    System("Windows x64", "win32", "Windows", "AMD64", ("win_amd64",)),
    # Python 3.11 was experimental there. PyYAML has no wheel for it, but needs no compiler either.
    System("Windows ARM", "win32", "Windows", "ARM64", ("win_arm64",), oldest=12),
    _macos("macOS 13 Intel", "x86_64"),
    _macos("macOS 13 ARM", "arm64"),
    _linux("Linux x64", "x86_64"),
    _linux("Linux ARM", "aarch64"),
)


@dataclass(frozen=True)
class Target:
    system: System
    minor: int

    @property
    def python(self) -> str:
        return f"3.{self.minor}"

    def wants(self, requirement: Requirement, extra: str = "") -> bool:
        return not requirement.marker or requirement.marker.evaluate(
            {
                "extra": extra,
                "implementation_name": "cpython",
                "implementation_version": f"{self.python}.0",
                "os_name": "nt" if self.system.sys_platform == "win32" else "posix",
                "platform_machine": self.system.machine,
                "platform_python_implementation": "CPython",
                "platform_system": self.system.platform_system,
                "python_full_version": f"{self.python}.0",
                "python_version": self.python,
                "sys_platform": self.system.sys_platform,
            }
        )


def main() -> int:
    parser = ArgumentParser("python -m scripts.check_wheels", description=__doc__)
    parser.add_argument("requirements", nargs="?", type=Path, default=ROOT / "requirements.txt")
    lines = parser.parse_args().requirements.read_text("utf-8").splitlines()
    pins = [Requirement(line) for line in lines if line and not line.startswith("#")]
    failed = False
    with TemporaryDirectory() as folder:
        for system in SYSTEMS:
            for minor in range(system.oldest, NEWEST[1] + 1):
                target = Target(system, minor)
                found = faults(pins, target, Path(folder))
                print(f"{system.name}, Python {target.python}:", "; ".join(found) or "ok")
                failed |= bool(found)
    return int(failed)


def faults(pins: Sequence[Requirement], target: Target, folder: Path) -> list[str]:
    """`folder` keeps the wheels, since most of them serve several targets."""
    wanted = [pin for pin in pins if target.wants(pin)]
    missing = [pin for pin in wanted if not _wheel(pin, target, folder)]
    if missing and (refusal := _download(missing, target, folder)):
        return [refusal]
    wheels = {canonicalize_name(pin.name): _wheel(pin, target, folder) for pin in wanted}
    return sorted({fault for pin in wanted for fault in _unpinned(pin, target, wheels)})


def _download(pins: Sequence[Requirement], target: Target, folder: Path) -> str:
    """What pip says if it fails. It names only the first pin that it cannot get."""
    command = [sys.executable, "-m", "pip", "download", "--no-deps", "--only-binary=:all:"]
    command += [f"--dest={folder}", f"--python-version={target.python}", "--implementation=cp"]
    command += [f"--platform={platform}" for platform in target.system.platforms]
    command += [f"{pin.name}{pin.specifier}" for pin in pins]
    pip = subprocess.run([*command, "--quiet"], capture_output=True, text=True)
    return (pip.stderr.strip() or "pip failed.") if pip.returncode else ""


def _wheel(pin: Requirement, target: Target, folder: Path) -> PackageMetadata | None:
    wanted = canonicalize_name(pin.name)
    for file in folder.iterdir():
        name, version, _build, fits = _parsed(file.name)
        if name == wanted and version in pin.specifier and fits & _tags(target):
            about = _metadata(file)
            if target.python in SpecifierSet(",".join(about.get_all("Requires-Python", []))):
                return about
    return None


_parsed = cache(parse_wheel_filename)


@cache
def _tags(target: Target) -> set[tags.Tag]:
    python, name, platforms = (3, target.minor), f"cp3{target.minor}", target.system.platforms
    return {
        *tags.cpython_tags(python, [name], platforms),
        *tags.compatible_tags(python, name, platforms),
    }


@cache
def _metadata(wheel: Path) -> PackageMetadata:
    (about,) = (part for part in InZip(wheel).iterdir() if part.name.endswith(".dist-info"))
    return PathDistribution(about).metadata


def _unpinned(
    wanted: Requirement, target: Target, wheels: dict[NormalizedName, PackageMetadata | None]
) -> Iterator[str]:
    """What pip would fetch besides the pins, and so unchecked."""
    about = wheels.get(canonicalize_name(wanted.name))
    if not about or about["Version"] not in wanted.specifier:
        yield f"{wanted.name}{wanted.specifier} is needed, but not pinned"
        return
    for needed in map(Requirement, about.get_all("Requires-Dist") or []):
        if any(target.wants(needed, extra) for extra in ("", *wanted.extras)):
            yield from _unpinned(needed, target, wheels)


if __name__ == "__main__":
    sys.exit(main())
