import os
import re
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import environ
import font_source_sans_pro
from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy

from tournaments.common import limits, postgres
from tournaments.site import secret_key
from tournaments.site.data_folder import data_folder
from tournaments.site.static_hash import static_hash

env = environ.Env()
PACKAGE = Path(__file__).resolve().parent.parent
DATA = data_folder()
# Commands that need no database must work where the folder cannot be made.
with suppress(OSError):
    DATA.mkdir(mode=0o700, parents=True, exist_ok=True)
SITE_URL: str = env("BONDEBRIDGE_URL", default="").strip().rstrip("/")
if SITE_URL and "://" not in SITE_URL:
    SITE_URL = f"http://{SITE_URL}"
if SITE_URL and not re.fullmatch(r"https?://([\w.-]+|\[[\da-fA-F:]+\])(:\d{1,5})?", SITE_URL):
    raise ImproperlyConfigured(
        f"BONDEBRIDGE_URL must be like http://192.168.1.20:8000, with no path, not {SITE_URL}"
    )

DEBUG = False
# Several servers must share one key, or each would end the others' sessions.
_SHARED_KEY: str = os.environ.get("BONDEBRIDGE_SECRET_KEY", "").strip()
if 0 < len(_SHARED_KEY) < 50:
    raise ImproperlyConfigured("BONDEBRIDGE_SECRET_KEY must have at least 50 random characters.")
SECRET_KEY = _SHARED_KEY or lazy(secret_key.read_or_make, str)(DATA / "secret-key")
# A laptop in a hall is reached by whatever address the network gives it.
ALLOWED_HOSTS = ["*"]
ROOT_URLCONF = "tournaments.site.urls"

INSTALLED_APPS = [
    "tournaments",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "rest_framework",
    "rest_framework.authtoken",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "drf_standardized_errors",
    "axes",
]

MIDDLEWARE = [
    "tournaments.site.middleware.content_security_policy",
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "tournaments.site.static_files.StaticFilesMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "tournaments.site.middleware.NorwegianLocaleMiddleware",
    "tournaments.site.middleware.BodyLimitMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "tournaments.site.error_pages.explain_wrong_methods",
    "tournaments.site.error_pages.UnstorableInputMiddleware",
]

if SITE_URL.startswith("https://"):
    # A public server. uvicorn takes the visitor's address and scheme from the proxy's headers.
    _PUBLIC = urlsplit(SITE_URL.lower().removesuffix(":443"))
    ALLOWED_HOSTS = [re.sub(r":\d+$", "", _PUBLIC.netloc), "localhost", "127.0.0.1", "[::1]"]
    CSRF_TRUSTED_ORIGINS = [_PUBLIC.geturl()]
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_SSL_REDIRECT = SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True
    SECURE_REDIRECT_EXEMPT = ["^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    MIDDLEWARE.insert(0, "tournaments.site.middleware.loopback_is_secure")

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "tournaments.common.sqlite",
        "NAME": DATA / "bondebridge.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # FULL, because a round that the phone shows as saved must survive a power cut.
            # On macOS that also takes fullfsync, which does nothing elsewhere.
            "init_command": "PRAGMA fullfsync=ON; PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 30,
        },
    }
}
if _DATABASE_URL := os.environ.get("DATABASE_URL", "").strip():
    DATABASES["default"] = postgres.database_settings(_DATABASE_URL)
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        # In a wheel the templates are inside the package, where APP_DIRS finds them.
        "DIRS": [] if (PACKAGE / "templates").is_dir() else [PACKAGE.parent / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "tournaments.views.templatetags.game",
                "tournaments.views.templatetags.copies",
                "tournaments.views.templatetags.loops",
                "tournaments.views.templatetags.organiser",
                "tournaments.views.templatetags.series",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_HASH = static_hash(PACKAGE)
STATIC_URL = f"/static/{STATIC_HASH}/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "tournaments.site.static_files.Storage"},
}
WHITENOISE_STATIC_PREFIX = "/static/"
STATICFILES_DIRS = [("fonts", font_source_sans_pro.font_directory)]
WHITENOISE_USE_FINDERS = True

LANGUAGE_CODE = "nb"
LANGUAGES = [("nb", "Norsk"), ("en", "English")]
LOCALE_PATHS = [PACKAGE / "locale"]
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
TIME_ZONE = env("BONDEBRIDGE_TIME_ZONE", default="Europe/Oslo")

SESSION_ENGINE = "tournaments.site.sessions"
LOGIN_URL = "sign_in"
CSRF_FAILURE_VIEW = "tournaments.site.error_pages.stale_form"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{rule}Validator"}
    for rule in ("MinimumLength", "CommonPassword")
]
# A whole hall shares one address, so a name and an address are locked out only as a pair.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=5)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
# The sign-in page itself answers a lockout, beside the form.
SILENCED_SYSTEM_CHECKS = ["axes.W002"]

# BodyLimitMiddleware holds each route to its own limit.
DATA_UPLOAD_MAX_MEMORY_SIZE = None
# An entry list may hold birth dates and phone numbers, so it must not be spooled to disk.
FILE_UPLOAD_MAX_MEMORY_SIZE = limits.ENTRY_LIST_BYTES + limits.MB
DATA_UPLOAD_MAX_NUMBER_FIELDS = 2 * limits.PLAYERS

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["rest_framework.authentication.TokenAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["tournaments.api.parsers.ShallowJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    # DRF would answer OPTIONS before a view has asked whose event it is.
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "tournaments.api.errors.reply_to",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Bondebridge",
    "VERSION": "1",
    "DESCRIPTION": (
        "Organisers send `Authorization: Token …`, with a token from their account page or from "
        "the `token` command. A table's key is its host's only credential."
    ),
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "POSTPROCESSING_HOOKS": ["tournaments.api.errors.add_errors"],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"discreet": {"()": "tournaments.site.logs.RedactingFormatter"}},
    "filters": {"outages": {"()": "tournaments.common.outages.OutageLogFilter"}},
    "handlers": {
        "console": {
            "class": "logging.StreamHandler",
            "level": "ERROR",
            "formatter": "discreet",
            "filters": ["outages"],
        }
    },
    "root": {"handlers": ["console"]},
}
