"""Settings. A player sets nothing; a host sets `SOLORPG_*` variables."""

from datetime import timedelta
from pathlib import Path
from typing import Any

import platformdirs
from django.http.request import split_domain_port

from solorpg import environment
from solorpg.assets import ASSETS, fingerprint
from solorpg.datafolder import private_file, secret_key
from solorpg.environment import variable

_folder = variable("DATA_DIR") or platformdirs.user_data_dir("solorpg", appauthor=False)
DATA_DIR = Path(_folder).expanduser().absolute()
SECRET_KEY = variable("SECRET_KEY") or secret_key(DATA_DIR)
DEBUG = False
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
# `solorpg serve` sets these. Another WSGI server leaves them as they are.
IS_OWN_SERVER = False
LISTENING_ON = "127.0.0.1"  # From --host.
HOME_ADDRESSES: list[str] = []  # Where it listens too, while "Play on my phone" is on.

PUBLIC_URL = environment.public_url()
if PUBLIC_URL:
    ALLOWED_HOSTS.append(split_domain_port(PUBLIC_URL.partition("://")[2])[0])
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
if PUBLIC_URL.startswith("https:"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_HOST = PUBLIC_URL.removeprefix("https://")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = ["^health/$"]
    SECURE_HSTS_SECONDS = 180 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = True

INSTALLED_APPS = [
    "solorpg",
    "rolls",
    "characters",
    "journal",
    "axes",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "solorpg.compression.CompressTextMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",  # Without it, Host is not checked on GET.
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "solorpg.access.LocalPlayerMiddleware",
    "solorpg.accounts.gate.SignInRequiredMiddleware",
    # After the login check, so that a stranger's upload is refused before it is read.
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "solorpg.backups.daily.DailyBackupMiddleware",
    "solorpg.zones.BrowserZoneMiddleware",
    "axes.middleware.AxesMiddleware",
]

SIGN_UP = environment.switch("SIGN_UP")
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_AGE = 365 * 24 * 3600
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword")
]
# By name and address together, so that nobody can lock out another player, or a household.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 5
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
# Axes keeps the form of a failed attempt, without these fields.
AXES_SENSITIVE_PARAMETERS = [
    "username",
    "ip_address",
    "old_password",
    "new_password1",
    "new_password2",
]
AXES_CLIENT_IP_CALLABLE = "solorpg.accounts.gate.visitor_address"
AXES_LOCKOUT_CALLABLE = "solorpg.accounts.gate.locked_out"

ROOT_URLCONF = "solorpg.urls"
WSGI_APPLICATION = "solorpg.wsgi.application"
CSRF_FAILURE_VIEW = "solorpg.errors.csrf_failure"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS / "templates"],
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]

DATABASES: dict[str, dict[str, Any]] = {}
if _url := variable("DATABASE_URL"):
    DATABASES["default"] = environment.postgresql(_url)
else:
    DATABASES["default"] = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": private_file(DATA_DIR / "solorpg.sqlite3"),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A deferred transaction that reads and then writes fails at once if another is
            # writing; an immediate one waits its turn.
            "transaction_mode": "IMMEDIATE",
            # Less than the 30 seconds that the page waits, so that the player learns why.
            "timeout": 20,
            "cached_statements": 512,  # An evening's play has more than the usual 128.
            "init_command": (
                "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL;"
                # On macOS, a plain fsync leaves the commit in the drive's cache.
                "PRAGMA fullfsync=ON;"
                # In KB. The usual 2,000 is too few for the names in a large world.
                "PRAGMA cache_size=-8000;"
                # Or the log would stay as large as the largest transaction ever was.
                "PRAGMA journal_size_limit=8000000"
            ),
        },
    }
# Each is called while Django is connected to a restored database that is not yet in place. It is
# given the file that will be replaced, which may be damaged, and returns lines to tell the host.
RESTORE_STEPS = ["journal.story.sharing.keep_only_open_links"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Pasted tables may be 20 MB, which a form's encoding can triple. Files are not counted here.
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 2**20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 20_000  # An export's form has one for each session.

# Every asset's address changes when any asset does, so browsers may keep them for good.
STATIC_URL = f"/static/{fingerprint()}/"
STATICFILES_DIRS = [ASSETS / "static"]
WHITENOISE_USE_FINDERS = True
WHITENOISE_IMMUTABLE_FILE_TEST = "."

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    }
}

USE_I18N = False
TIME_ZONE = environment.time_zone()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"dated": {"format": "%(asctime)s %(levelname)s %(name)s: %(message)s"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "dated"}},
    # Errors only, which also silences waitress's warnings about the depth of its queue.
    "root": {"handlers": ["console"], "level": "ERROR"},
    "loggers": {"django": {"handlers": [], "level": "ERROR"}},
}
