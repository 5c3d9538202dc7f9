from django.urls import include, path

from tournaments.views.organiser import control, draft, events, prizes, programme, settings, stages

_event = [
    path("", control.control, name="control"),
    path("finish/", control.finish, name="finish"),
    path("resume/", control.resume, name="resume"),
    path("take-back/<int:sitting>/", control.take_back, name="take_back"),
    path("draft/", draft.draft, name="draft"),
    path("draft/draw/", draft.draw, name="draw"),
    path("draft/swap/", draft.swap, name="swap_in_draft"),
    path("draft/publish/", draft.publish, name="publish"),
    path("settings/", settings.settings, name="settings"),
    path("settings/rules/", settings.rules, name="event_rules"),
    path("settings/programme/", programme.edit, name="programme"),
    path("settings/programme/delay/", programme.delay, name="delay"),
    path("settings/copy/", events.copy, name="copy_event"),
    path("settings/prizes/", prizes.prizes, name="prizes"),
    path("settings/prizes/usual/", prizes.add_usual, name="add_usual_prizes"),
    path("settings/prizes/<int:pk>/", prizes.prize, name="prize"),
    path("settings/prizes/<int:pk>/move/", prizes.move, name="move_prize"),
    path("settings/prizes/<int:pk>/remove/", prizes.remove, name="remove_prize"),
    path("settings/stages/new/<int:number>/", stages.new_stage, name="new_stage"),
    # By key and not by number, so that a second click cannot reach the stage that moved up.
    path("settings/stages/<int:pk>/", stages.stage, name="stage"),
    path("settings/stages/<int:pk>/rules/", settings.rules, name="stage_rules"),
    path("settings/stages/<int:pk>/drop/", stages.drop, name="drop_stage"),
    path("settings/stages/<int:pk>/placement/", stages.rank_by_placement, name="rank_by_placement"),
]

urlpatterns = [
    path("o/", events.event_list, name="events"),
    path("new/", events.new_event, name="new_event"),
    path("o/<slug:slug>/", include(_event)),
]
