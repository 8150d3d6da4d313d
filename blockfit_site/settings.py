"""Django's settings. What a host can change comes from the environment; see docs/hosting/settings.md."""

from typing import Any

from blockfit_site import assets, bundles, catalogues, database, environment, paths

DATA_DIR = environment.data_folder()
PUBLIC_URL = environment.public_url()
PUBLIC_ORIGIN = f"{PUBLIC_URL.scheme}://{PUBLIC_URL.netloc}" if PUBLIC_URL else ""
PATH_PREFIX = PUBLIC_URL.path if PUBLIC_URL else ""
TRUSTED_PROXIES = environment.trusted_proxies()
IS_PORT_LOCAL = environment.is_port_local()
REDIS_URL = environment.redis_url()
RATE_LIMITS = environment.switch("BLOCKFIT_RATE_LIMITS", default=True)
STORAGE_MULTIPLE = environment.storage_multiple()
EDITION_FOLDERS = [paths.EDITIONS, *environment.editions_folders()]
PUZZLES = paths.PUZZLES
ADVENTURE = paths.ADVENTURE
OPPONENTS = paths.STATIC / "engine" / "opponents"
TOGETHER = environment.switch("BLOCKFIT_TOGETHER", default=True)
IS_BY_INVITATION = environment.is_by_invitation()
DAILY_ZONE = environment.time_zone()
METRICS_TOKEN = environment.text("BLOCKFIT_METRICS_TOKEN")

DEBUG = False
SECRET_KEY = environment.secret_key(DATA_DIR)
DATABASES = {"default": database.from_environment(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
INSTALLED_APPS = ["blockfit_site", "game"]
ROOT_URLCONF = "blockfit_site.urls"
ASGI_APPLICATION = "blockfit_site.asgi.application"
TIME_ZONE = "UTC"

LANGUAGE_CODE = "en"
LANGUAGES = catalogues.languages()
LANGUAGES_BIDI = catalogues.right_to_left()
LANGUAGE_COOKIE_NAME = "blockfit_language"
CATALOGUE_SCRIPTS = catalogues.script_names()
LOCALE_PATHS = [DATA_DIR / "blockfit-locale"]  # The host may keep a `locale` of their own there.
catalogues.compile_into(LOCALE_PATHS[0])

MIDDLEWARE = [
    "blockfit_site.middleware.database.DatabaseGuard",
    "blockfit_site.middleware.compression.CompressWholeResponses",
    "django.middleware.security.SecurityMiddleware",
    "blockfit_site.middleware.headers.add_security_headers",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "blockfit_site.middleware.language.ChooseLanguage",
    "blockfit_site.middleware.mangled_links.mend_mangled_links",
    "django.middleware.common.CommonMiddleware",
    "game.views.cookie.keep_player_cookie",
    "game.views.zone.use_players_zone",
    "django.middleware.csrf.CsrfViewMiddleware",
    "blockfit_site.middleware.access.guard_pages",
    "django_htmx.middleware.HtmxMiddleware",
    "game.views.errors.AnswerDeclined",
]

FILE_UPLOAD_HANDLERS = ["blockfit_site.uploads.UnnamedFileHandler"]

TEMPLATES: list[dict[str, Any]] = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": paths.TEMPLATES,
        "OPTIONS": {
            "builtins": [
                "django.templatetags.i18n",
                "django.templatetags.static",
                "game.pages.template_tags",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "game.views.addresses.for_templates",
            ],
        },
    }
]

FORCE_SCRIPT_NAME = PATH_PREFIX or None
STATIC_ROOT = DATA_DIR / "static"
STATIC_VERSION = assets.version(TEMPLATES[0]["DIRS"])
STATIC_URL = f"{PATH_PREFIX}/static/{STATIC_VERSION}/"
STATIC_NAMES = assets.names_for_offline_copy()
RACE_STATIC_NAMES = assets.names_for_race()
GAME_BUNDLES = {source: module.name for source, module in bundles.on_game_page().items()}
HUE_STYLESHEET = assets.sources()["styles/hues.css"].decode()

# A home server is reached by any address or name. Origins are checked in game/views/origin.py instead.
ALLOWED_HOSTS = ["*"]
CSRF_TRUSTED_ORIGINS = [PUBLIC_ORIGIN] if PUBLIC_URL else []
# Cookies ignore ports, so their names say whose they are.
CSRF_COOKIE_NAME = "blockfit_csrf"
CSRF_COOKIE_PATH = f"{PATH_PREFIX}/"
CSRF_COOKIE_HTTPONLY = True
CSRF_FAILURE_VIEW = "game.views.errors.csrf_refused"
# A page's path may hold a token, and the logs of other paths on this host name would get it.
SECURE_REFERRER_POLICY = "strict-origin"

if PUBLIC_URL and PUBLIC_URL.scheme == "https":
    CSRF_COOKIE_SECURE = True
    # HSTS binds every port and path of a host name, so it is left to the proxy, as is the https redirect.
    SILENCED_SYSTEM_CHECKS = ["security.W004", "security.W008"]

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "line": {
            "class": "blockfit_site.logs.OneLine",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    "loggers": {
        "game": {"level": "INFO"},
        "blockfit_site": {"level": "INFO"},
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
        "django.security.csrf": {"level": "ERROR"},
        "psycopg.pool": {"level": "ERROR"},
    },
}
