"""What the measures of a ranking are called."""

from django.utils.translation import gettext_lazy, pgettext_lazy

HEADINGS = {
    "points": gettext_lazy("Points"),
    "placement": gettext_lazy("Placement"),
    "wins": gettext_lazy("Wins"),
    "made": gettext_lazy("Bids made"),
    "best_game": gettext_lazy("Best game"),
}
# As they stand inside a sentence.
MEASURE_NAMES = {
    "points": pgettext_lazy("measure", "points"),
    "placement": pgettext_lazy("measure", "placement"),
    "wins": pgettext_lazy("measure", "wins"),
    "made": pgettext_lazy("measure", "bids made"),
    "best_game": pgettext_lazy("measure", "best game"),
}
