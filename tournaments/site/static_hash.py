"""One hash for all static files. It stands in their folder's name, which relative imports keep."""

from hashlib import blake2s
from importlib.metadata import version
from pathlib import Path

# These bring files of their own, and Django writes `words.js`.
_PACKAGES = ("django", "drf-spectacular-sidecar", "font-source-sans-pro")


def static_hash(package: Path) -> str:
    found = blake2s(repr([version(name) for name in _PACKAGES]).encode(), digest_size=4)
    for file in sorted([*package.glob("static/**/*.*"), *package.glob("locale/**/djangojs.mo")]):
        found.update(file.name.encode() + file.read_bytes())
    return found.hexdigest()
