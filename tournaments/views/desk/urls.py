from django.urls import URLPattern, URLResolver, include, path

from tournaments.views.desk import card, overview, table

_table = [
    path("", table.table_page, name="table"),
    path("card/", card.card, name="type_card"),
    path("card/saved/", card.saved, name="card_saved"),
    path("totals/", card.totals, name="table_totals"),
]

_desk: list[URLPattern | URLResolver] = [
    path("", overview.desk, name="desk"),
    path("bids-made/", card.bids_made, name="bids_made"),
    path("<int:sitting>/", overview.desk, name="sitting_desk"),
    path("<int:sitting>/paper/", overview.mark_on_paper, name="mark_on_paper"),
    path("<int:sitting>/confirm/", overview.confirm_all, name="confirm_all"),
    path("<int:sitting>/totals/", card.next_card, name="quick_totals"),
    path("<int:sitting>/<int:table>/", include(_table)),
]

urlpatterns = [path("o/<slug:slug>/desk/", include(_desk))]
