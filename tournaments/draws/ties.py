"""A tie across a cut. A lot stands for as long as the tie is the same."""

from collections.abc import Sequence

from django.utils.translation import gettext as _

from scoring.ranking import Cut
from tournaments.common.exceptions import Conflict
from tournaments.common.lots import by_lot
from tournaments.models import Action, Event
from tournaments.models.values import Tie


def settles(tie: Tie | None, cut: Cut) -> bool:
    """Whether a choice or a lot that has been made is the answer to this cut's tie."""
    return tie is not None and (tie["tied"], len(tie["advance"])) == (list(cut.tied), cut.places)


def standing_lot(event: Event, sitting: int, cut: Cut, *, asked: bool = False) -> Tie | None:
    """The lot that has been drawn for this tie, also if its draw was taken back.

    One that the organiser has overruled comes back only when a lot is `asked` for.
    """
    lines = event.changes.filter(
        table=None, action__in=(Action.DREW_LOT, Action.DREW), facts__sitting=sitting
    )
    lot, overruled = None, False
    for tie in lines.values_list("facts__tie", flat=True):
        match tie:
            case {"how": "lot", "tied": tied, "seed": int(seed)} if tied == list(cut.tied):
                lot, overruled = lot or _drawn(cut, seed), False
            case {"how": "organiser", "tied": tied} if tied == list(cut.tied):
                overruled = True
    return None if overruled and not asked else lot


def settle(
    cut: Cut, seed: int, advance: Sequence[int] | None, lot: bool, *earlier: Tie | None
) -> Tie:
    """By the organiser's choice, or else as it was settled earlier, or else by a new lot."""
    safe, tied, places = cut
    chosen = sorted(set(advance or ()) - set(safe))
    if len(chosen) == places and set(chosen) <= set(tied):
        return Tie(tied=list(tied), advance=chosen, how="organiser")
    for tie in earlier:
        if tie and settles(tie, cut) and (advance is None or (lot and tie["how"] == "lot")):
            return tie
    if lot:
        return _drawn(cut, seed)
    raise Conflict(
        _("%(tied)d players are level at the cut, and %(places)d of them can go on.")
        % {"tied": len(tied), "places": places},
        code="tie_at_cut",
        tied=list(tied),
        places=places,
    )


def _drawn(cut: Cut, seed: int) -> Tie:
    advance = sorted(by_lot(cut.tied, seed)[: cut.places])
    return Tie(tied=list(cut.tied), advance=advance, how="lot", seed=seed)
