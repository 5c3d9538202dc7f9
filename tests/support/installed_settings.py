"""The site's own settings, for a process of its own that picks the same seeds in every run."""

import secrets
from random import Random

from tournaments.site.settings import *  # noqa: F403

secrets.randbelow = Random(0).randrange
