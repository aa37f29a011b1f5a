"""Django's settings, but for those that depend on the command line."""

import hashlib
from pathlib import Path

_PACKAGE = Path(__file__).parents[1]

INSTALLED_APPS = [
    "django.contrib.contenttypes",
    "django.contrib.auth",
    "django.contrib.sessions",
    "judge.web.data",
]
MIDDLEWARE = [
    "judge.web.requests.complete_exchange",
    "django.middleware.common.CommonMiddleware",  # it refuses a host name that is not ours
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
APPEND_SLASH = False
ROOT_URLCONF = "judge.web.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [_PACKAGE / "web" / "pages" / "templates"],
        "OPTIONS": {"environment": "judge.web.pages.templating.build_environment"},
    }
]

AUTH_USER_MODEL = "data.Account"
PASSWORD_HASHERS = ["judge.web.data.hashing.Hasher"]
CONTEST_TAG = ""  # see name_cookies
CSRF_FAILURE_VIEW = "judge.web.pages.errors.refuse_forgery"
CSRF_COOKIE_HTTPONLY = False  # the script reads it, since signing in in another tab changes it
SESSION_ENGINE = "django.contrib.sessions.backends.cached_db"
MESSAGE_STORAGE = "judge.web.pages.notices.NoticeCookie"
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

# The server in front has already refused a request that is too large, and has the rest.
FILE_UPLOAD_HANDLERS = ["django.core.files.uploadhandler.MemoryFileUploadHandler"]
FILE_UPLOAD_MAX_MEMORY_SIZE = 1 << 30
DATA_UPLOAD_MAX_MEMORY_SIZE = None
DATA_UPLOAD_MAX_NUMBER_FILES = 1000

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
LOGGING_CONFIG = None
TIME_ZONE = None  # Django would set it for the whole process, and this machine's is wanted
USE_I18N = False
USE_TZ = True


def name_cookies(secret_key: str) -> dict[str, str]:
    """A browser shares cookies between a host's ports, where even two contests' ids may be equal.

    So all that it keeps for a contest is named with a tag that only this contest's data has.
    """
    tag = hashlib.sha256(f"cookies {secret_key}".encode()).hexdigest()[:8]
    return {
        "CONTEST_TAG": tag,
        "SESSION_COOKIE_NAME": f"session-{tag}",
        "CSRF_COOKIE_NAME": f"token-{tag}",
    }
