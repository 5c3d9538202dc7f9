"""What a results file leaves unclear, and the organiser's answers."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Subject = Literal["name", "date", "points", "night"]


@dataclass
class Doubt:
    """One question, for all the rows that it keeps out. With no `subject`, nothing is asked."""

    key: str
    reason: str
    subject: Subject | None
    # What the organiser has typed, or else a proposal.
    text: str = ""
    ticked: bool = False
    # Whether it is ticked, and the text can be used.
    settled: bool = False
    rows: list[int] = field(default_factory=list)


@dataclass
class Doubts:
    """`answers` has, by key, the text for each doubt that is ticked."""

    answers: Mapping[str, str] = field(default_factory=dict)
    by_key: dict[str, Doubt] = field(default_factory=dict)

    def ask(self, subject: Subject | None, about: object, reason: str, proposal: str = "") -> Doubt:
        """The same subject and `about` give the same doubt, in every reading of the file."""
        key = key_for(subject, about)
        if key not in self.by_key:
            ticked = bool(subject) and key in self.answers
            text = self.answers[key] if ticked else proposal
            self.by_key[key] = Doubt(key, reason, subject, text, ticked)
        return self.by_key[key]

    def leave_out(self, row: int, reason: str) -> None:
        self.ask(None, reason, reason).rows.append(row)

    @property
    def asked(self) -> list[Doubt]:
        return [one for one in self.by_key.values() if one.subject and one.rows]

    @property
    def left_out(self) -> list[Doubt]:
        return [one for one in self.by_key.values() if not one.subject]

    def skipped(self) -> list[dict[str, object]]:
        """A line for each row and reason, as the API gives them."""
        lines = [(row, one) for one in self.by_key.values() for row in dict.fromkeys(one.rows)]
        return [
            {"row": row, "reason": one.reason, **({"doubtful": True} if one.subject else {})}
            for row, one in sorted(lines, key=lambda line: line[0])
            if not one.settled
        ]


def key_for(*facts: object) -> str:
    """Short enough for a field's name, and the same for the same facts."""
    return hashlib.blake2s(repr(facts).encode(), digest_size=8).hexdigest()
