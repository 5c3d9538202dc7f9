from django.urls import URLPattern, URLResolver, include, path

from tournaments.views.printing import cards, documents, overview

# Addresses that end in .pdf wait their turn outside Django's threads: see printing/pdf_queue.py.
_of_a_sitting = [
    path("score-cards.pdf", cards.score_cards, name="score_cards"),
    path("sheets.pdf", cards.filled_cards, name="print_sheets"),
    path("seating-by-name.pdf", documents.seating_by_name, name="print_seating_by_name"),
    path("seating-by-table.pdf", documents.seating_by_table, name="print_seating_by_table"),
    path("slips.pdf", documents.slips, name="print_slips"),
]

_private: list[URLPattern | URLResolver] = [
    path("", overview.prints, name="prints"),
    path("logo/remove/", overview.remove_logo, name="remove_logo"),
    path("<int:sitting>/", include(_of_a_sitting)),
    path("blank-card.pdf", cards.blank_card, name="print_blank_card"),
    path("table-signs.pdf", documents.table_signs, name="print_table_signs"),
    path("standings.pdf", documents.stage_standings, name="print_standings"),
    path("diplomas.pdf", documents.diplomas, name="print_diplomas"),
    path("prizes.pdf", documents.hand_out_list, name="print_prizes"),
    path("clubs.pdf", documents.club_table, name="print_clubs"),
    path("rules.pdf", documents.rules, name="print_rules"),
    path("export/results.html", documents.results_page, name="export_web_page"),
    path("export/<slug:name>.<slug:kind>", documents.spreadsheet, name="export"),
]

urlpatterns = [
    path("o/<slug:slug>/print/", include(_private)),
    path("e/<slug:slug>/results.pdf", documents.result_list, name="print_results"),
    path("e/<slug:slug>/logo.png", overview.logo, name="logo"),
]
