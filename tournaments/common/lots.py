"""Seeds, and lots that anyone can check."""

import hashlib
import secrets
from collections.abc import Sequence

_SEEDS = 1_000_000


def new_seed() -> int:
    return secrets.randbelow(_SEEDS)


def by_lot(numbers: Sequence[int], seed: int) -> list[int]:
    """An order that anyone can check: by the SHA-256 of "seed:start number"."""
    return sorted(numbers, key=lambda n: hashlib.sha256(f"{seed}:{n}".encode()).digest())
