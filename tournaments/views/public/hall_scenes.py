"""What a hall screen shows: what it is held on, or else what the hall most wants to know."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

from django.db.models import Count, Q

from tournaments.core.access import VisibleScores
from tournaments.draws.progress import Progress
from tournaments.events.programme import Programme
from tournaments.live.board import board, compact
from tournaments.models import Event, Screen, Sitting, Table
from tournaments.players.waiting_list import open_terms
from tournaments.standings.clubs import club_table
from tournaments.standings.ranking import standings
from tournaments.standings.rows import sections
from tournaments.views.public import ceremony, hall_season, hall_table, tables
from tournaments.views.public.hall_rows import rows_of

# A part of public/hall.html's context. `scene` is its name. With `often`, a save may change it in a
# way that the stream does not tell, so the screen fetches while scores come in.
Scene = dict[str, Any]

_View = Screen.View
_TELL_THE_RESULT = (_View.AUTOMATIC, _View.STANDINGS, _View.CLUBS, _View.SEASON, _View.TABLE)


@dataclass(frozen=True)
class Scenes:
    event: Event
    state: Progress
    scores: VisibleScores
    programme: Programme
    # The sitting whose final standings this screen has shown from first to last.
    seen: int | None

    def for_screen(self, screen: Screen) -> Scene:
        event = self.event
        if screen.view == _View.AUTOMATIC and event.finished_at and event.podium_step is not None:
            return ceremony.scene(event)
        if not event.result_held:
            return self._held_on(screen) or self._automatic()
        harmless = screen.view not in _TELL_THE_RESULT and self._held_on(screen)
        return harmless or {"scene": "held"}

    def _held_on(self, screen: Screen) -> Scene | None:
        """None also where the view has nothing to show, such as a table that the final lacks."""
        sitting = self.state.current
        match screen.view:
            case _View.CODE:
                return {"scene": "sign-up" if open_terms(self.event) else "welcome"}
            case _View.PROGRAMME if self.programme:
                return self._programme()
            case _View.STANDINGS:
                return self._standings()
            case _View.CLUBS:
                return self._clubs()
            case _View.SEASON if self.event.series_id:
                season = hall_season.part_of_scene(self.event, hall_season.BY_ITSELF)
                return {"scene": "season"} | season
            case _View.SEATING if sitting:
                return _seating(sitting)
            case _View.TABLE if sitting:
                if table := sitting.tables.filter(number=screen.table or 0).first():
                    chosen = {"chosen_table": table.number}
                    return hall_table.scene(self.event, table, self.scores) | chosen
        return None

    def _automatic(self) -> Scene:
        sitting = self.state.current
        if sitting is None:
            return self._programme() if self.programme else {"scene": "welcome"}
        if self.event.finished_at:
            return self._with_season(self._standings_or_welcome())
        first, *others = sitting.tables.all()[:2]
        if not others:
            return self._during(sitting, first) | {"watched": first.pk}
        scene = self._during(sitting, None)
        is_final = sitting.stage == self.state.stages[-1]
        is_all_of_a = first.group == "A" and others[0].group != "A"
        if not (is_final and is_all_of_a) or first.finished or scene.get("finding_seats"):
            return scene
        # An A final at one table is followed as any other final, once everyone has sat down.
        if hall_table.has_rounds_to_show(first, self.scores):
            return hall_table.scene(self.event, first, self.scores)
        return scene | {"watched": first.pk}

    def _during(self, sitting: Sitting, only_table: Table | None) -> Scene:
        playing = bool(self.state.unfinished)
        finding_seats = playing and not _under_way(sitting)
        unseen = sitting.number > 1 and self.seen != sitting.number - 1
        if finding_seats and unseen and self._anyone_ranked():
            before = self.state.sittings[sitting.number - 2]
            scene = self._with_season(self._standings(after=before))
            return scene | {"then_seating": True, "finding_seats": True}
        sheet_stays = playing or not self._season.get("season_rows")
        if only_table and sheet_stays and hall_table.has_rounds_to_show(only_table, self.scores):
            return hall_table.scene(self.event, only_table, self.scores)
        if finding_seats or (playing and self._scores_held_back()):
            return _seating(sitting) | {"often": True, "finding_seats": finding_seats}
        if playing:
            return self._standings_or_welcome()
        return self._with_season(self._standings_or_welcome(after=sitting))

    def _with_season(self, scene: Scene) -> Scene:
        """Between sittings the season's table follows the standings, or stands in for them."""
        alone = self._season.get("season_rows") and "sections" not in scene
        return scene | self._season | ({"scene": "season"} if alone else {})

    @cached_property
    def _season(self) -> Scene:
        return hall_season.part_of_scene(self.event, hall_season.BESIDE_STANDINGS)

    def _standings_or_welcome(self, after: Sitting | None = None) -> Scene:
        return {"scene": "welcome"} if self.scores is VisibleScores.NONE else self._standings(after)

    def _standings(self, after: Sitting | None = None) -> Scene:
        """`after` a stage's last sitting they are that stage's, though the next one is drawn."""
        if not self._anyone_ranked():
            return {"scene": "standings", "often": self.scores is not VisibleScores.NONE}
        stage = after.stage.number if after and self.state.is_closed(after.stage) else None
        listed = sections(self.event, self.scores, stage=stage)
        return {
            "scene": "standings",
            "after": after and after.number,
            "sections": listed,
            "starred": any(row.figures.provisional for one in listed for row in one.rows),
            "tables": [(s, rows_of(s), self.state.has_sittings_left(s.stage)) for s in listed],
            "board": compact(board(self.event, self.scores)),
        }

    def _clubs(self) -> Scene:
        rows = club_table(self.event, self.scores) if self._anyone_ranked() else None
        return {"scene": "clubs", "clubs": rows, "often": self.scores is not VisibleScores.NONE}

    def _programme(self) -> Scene:
        """From the day of the sitting that is being played."""
        sitting, days = self.state.current, self.programme.days
        item = self.programme.reached_by(sitting.number) if sitting else None
        today = next((n for n, day in enumerate(days) if item in day.items), 0)
        return {
            "scene": "programme",
            "programme": self.programme,
            "days": days[today:],
            "current": sitting.number if sitting and self.state.unfinished else None,
        }

    def _anyone_ranked(self) -> bool:
        hidden = self.scores is VisibleScores.NONE
        return not hidden and standings(self.event, self.scores).anyone_ranked

    def _scores_held_back(self) -> bool:
        """Whether the event's setting leaves the public with no standings."""
        return self.scores is not VisibleScores.ALL and not self._anyone_ranked()


def _seating(sitting: Sitting) -> Scene:
    return {"scene": "seating", "by_name": tables.by_name(tables.seat_rows(sitting))}


def _under_way(sitting: Sitting) -> bool:
    """Whether people have found their seats: a game is over, or most phones are keeping score."""
    count = sitting.tables.aggregate(
        over=Count("pk", filter=Q(finished=True)),
        begun=Count("pk", filter=Q(started=True)),
        phones=Count("pk", filter=Q(on_paper=False)),
    )
    return bool(count["over"] or 2 * count["begun"] > count["phones"])
