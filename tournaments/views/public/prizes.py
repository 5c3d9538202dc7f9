"""The club table and the prizes, as the public sees them."""

from tournaments.core.access import VisibleScores
from tournaments.draws.progress import progress
from tournaments.standings.clubs import club_table
from tournaments.standings.podium import is_result_out
from tournaments.standings.prizes import Award, awards, prize_list
from tournaments.views.public.page_cache import Page, PageRequest, public_page


@public_page
def clubs(visit: PageRequest) -> Page:
    hidden = visit.scores is VisibleScores.NONE
    clubs = () if hidden else club_table(visit.event, visit.scores)
    return "public/clubs.html", {
        "state": progress(visit.event),
        "clubs": clubs,
        "starred": any(row.rank and row.provisional for row in clubs),
    }


@public_page
def prizes(visit: PageRequest) -> Page:
    event = visit.event
    if decided := is_result_out(event):
        listed = awards(event, visit.scores)
    else:
        listed = [Award(prize, ()) for prize in prize_list(event)]
    return "public/prizes.html", {"awards": listed, "decided": decided}
