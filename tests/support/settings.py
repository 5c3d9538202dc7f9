"""The site's settings, kept away from any real data."""

import atexit
import os
import shutil
import tempfile

os.environ["BONDEBRIDGE_DATA"] = tempfile.mkdtemp(prefix="bondebridge-tests-")
os.environ.pop("BONDEBRIDGE_URL", None)
atexit.register(shutil.rmtree, os.environ["BONDEBRIDGE_DATA"], ignore_errors=True)
# Playwright keeps an event loop running in the test's thread.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"
# Processes that the tests start must not find the real database, but pytest's workers need it.
POSTGRES_URL = os.environ.get("DATABASE_URL") or os.environ.get("TESTS_POSTGRES_URL", "")
os.environ["DATABASE_URL"] = os.environ["TESTS_POSTGRES_URL"] = POSTGRES_URL

from tournaments.site.settings import *  # noqa: E402, F403
from tournaments.site.settings import DATA, DATABASES  # noqa: E402

del os.environ["DATABASE_URL"]
if not POSTGRES_URL:
    # A file, so that the server's threads each have a connection, as they do in use.
    DATABASES["default"]["TEST"] = {"NAME": DATA / "test.sqlite3"}
    # The tests of what survives a crash have installations of their own.
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
# Otherwise each test's client would begin by listing the static files.
WHITENOISE_AUTOREFRESH = True
