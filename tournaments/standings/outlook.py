"""How one player is doing: their place in the group, and where they stand to the next stage."""

from django.utils.translation import gettext as _

from scoring.ranking import Cut, Standing
from tournaments.common.formatting import figure
from tournaments.common.group_letters import group_index
from tournaments.standings.group_wording import place_in_words, prospect_in_words
from tournaments.standings.measure_names import MEASURE_NAMES
from tournaments.standings.ranking import Standings
from tournaments.standings.rows import cut_to_show


def outlook(found: Standings, standing: Standing) -> str:
    """`js/public/wording.js` says the same."""
    if standing.rank is None:
        return _("No game that counts")
    stage, stages, parts = standing.stage, len(found.stages), []
    if stage < len(found.by_stage):
        return ""
    if group := found.group_of(standing):
        above = next(i for i, row in enumerate(found.by_stage[-1]) if found.group_of(row) == group)
        place = standing.rank - above
        parts.append(place_in_words(place, group_index(group), final=stage == stages))
    if (cut := cut_to_show(found, stage)) and not found.players[standing.player].misses(stage + 1):
        parts.append(_distance_to_cut(found, standing, cut))
        if prospect := found.prospects_after(stage).get(standing.player):
            parts.append(prospect_in_words(prospect, final=stage + 1 == stages))
    return " · ".join(filter(None, parts))


def _distance_to_cut(found: Standings, standing: Standing, cut: Cut) -> str:
    """To the nearest player across the line, on the first measure that tells them apart."""
    if standing.player in cut.tied:
        return _("Level at the cut")
    able, places = found.able_after(standing.stage), len(cut.safe) + cut.places
    if len(able) <= places:
        return ""
    above = standing.player in cut.safe
    other = able[places if above else places - 1]
    # Scores do not compare across groups.
    if found.group_of(other) != found.group_of(standing):
        return _("Above the cut") if above else _("Below the cut")
    for measure in found.stages[standing.stage - 1].measures:
        if gap := abs(getattr(standing.figures, measure) - getattr(other.figures, measure)):
            break
    else:
        return ""
    sentence = (
        _("Above the cut by %(gap)s on %(measure)s")
        if above
        else _("Below the cut by %(gap)s on %(measure)s")
    )
    return sentence % {"gap": figure(gap), "measure": MEASURE_NAMES[measure]}
