"""Whether an archive's tables are those that its seeds give. It needs no database."""

from collections.abc import Iterator

from scoring.seating import Seating
from tournaments.archiving.format import Archive, Sitting
from tournaments.draws import drawing, inputs, parts
from tournaments.models.values import Plan


def redrawn(archive: Archive) -> Iterator[tuple[Sitting, bool]]:
    """Each sitting that was not set by hand, and whether drawing it again gives its tables."""
    for stage in archive.stages:
        count = max(stage.sitting_count, len(stage.plan["sittings"]) if stage.plan else 0)
        plan: Plan | None = None
        played: list[Seating] = []
        for sitting in (one for one in archive.sittings if one.stage == stage.number):
            basis, seed = sitting.basis.copy(), sitting.seed
            basis.pop("table_count", None)
            if basis["method"] == "spread":
                plan = drawing.plan_for(plan, basis, seed, played, max(count, len(played) + 1))
                drawn = inputs.as_seating(plan["sittings"][len(played)])
            else:
                drawn = parts.draw(basis, seed, played)
            played.append(tuple(tuple(seat.player for seat in t.seats) for t in sitting.tables))
            if not sitting.by_hand:
                yield sitting, drawn == played[-1]
