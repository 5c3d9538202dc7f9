"""The site's settings for a process of its own, with the same seeds in every run."""

import secrets
from random import Random

from tournaments.site.settings import *  # noqa: F403

secrets.randbelow = Random(0).randrange
# tests/test_installation.py does without this file, and so has the real one.
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
