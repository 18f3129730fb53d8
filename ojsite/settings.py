"""Every setting. Those named OJ_* come from the environment or `.env`; docs/operators.md lists them."""

import contextlib
import os
import re
from pathlib import Path
from typing import Any
from urllib.parse import SplitResult, urlsplit
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

import environ
from csp.constants import NONCE, NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from accounts.sign_on.addresses import is_private_way
from ojsite.secret_key import stored_secret_key
from ojsite.worker_settings import check_worker_settings

SOURCE_DIR = Path(__file__).resolve().parent.parent
# A checkout keeps its files beside `run`; an installed package, in the folder that it is started from.
HOME_DIR = SOURCE_DIR if (SOURCE_DIR / "manage.py").exists() else Path.cwd()

env = environ.Env()
try:
    if (env_file := Path(os.environ.get("OJ_ENV_FILE", HOME_DIR / ".env"))).is_file():
        with env_file.open(
            encoding="utf-8-sig"
        ) as lines:  # given a path, it would pass over a file that it cannot open
            env.read_env(lines)
except (OSError, ValueError) as error:
    raise ImproperlyConfigured(
        f"{env_file} cannot be read: {error}. It must be UTF-8, and open to this user."
    ) from None

OJ_NAMES_READ = {"OJ_ENV_FILE", "OJ_DOCKER_SOCKET"}  # so that `doctor` can tell a misspelt one


def text(name: str, default: str = "") -> str:
    OJ_NAMES_READ.add(name)
    # An empty value counts as unset, because Compose passes unset variables on as empty ones.
    return os.environ.get(name, "").strip() or default


def choice(name: str, *allowed: str) -> str:
    if (value := text(name, allowed[0]).lower()) not in allowed:
        raise ImproperlyConfigured(f"{name} is {value!r}; it must be one of: {', '.join(allowed)}.")
    return value


def number(name: str, default: int) -> int:
    if not (value := text(name, str(default))).isdecimal():
        raise ImproperlyConfigured(f"{name} is {value!r}; it must be a whole number.")
    return int(value)


def parts_of(url: str, schemes: str, refusal: str) -> SplitResult:
    with contextlib.suppress(ValueError):  # of brackets that do not match, a port that is no number, an empty label
        parts = urlsplit(url)
        where = parts.path if parts.scheme == "unix" else (parts.hostname or "").encode("idna")
        if parts.scheme in schemes.split() and where and parts.port != 0 and not re.search(r"\s", parts.hostname or ""):
            return parts
    raise ImproperlyConfigured(refusal)


# ---- The site

try:
    OJ_DATA_DIR = Path(text("OJ_DATA_DIR", str(HOME_DIR / "data"))).expanduser().resolve()
    OJ_DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
    SECRET_KEY = text("OJ_SECRET_KEY") or stored_secret_key(OJ_DATA_DIR)
except (OSError, RuntimeError) as error:
    raise ImproperlyConfigured(f"OJ_DATA_DIR must be a folder that this user can write to. {error}") from None
OJ_HOST = text("OJ_HOST", "127.0.0.1")
OJ_PORT = number("OJ_PORT", 8000)
if not 0 < OJ_PORT < 1 << 16:
    raise ImproperlyConfigured(f"OJ_PORT is {OJ_PORT}; it must be from 1 to 65535.")
if OJ_REDIS_URL := text("OJ_REDIS_URL"):
    parts_of(OJ_REDIS_URL, "redis rediss unix", "OJ_REDIS_URL must look like redis://host:6379/0 or unix:///path.")
OJ_RATE_LIMITS = choice("OJ_RATE_LIMITS", "on", "off") == "on"
own_host = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(OJ_HOST, f"[{OJ_HOST}]" if ":" in OJ_HOST else OJ_HOST)
parts_of(f"http://{own_host}", "http", f"OJ_HOST is {OJ_HOST!r}; it must look like 127.0.0.1, with no port.")
OJ_SITE_URL = text("OJ_SITE_URL", f"http://{own_host}:{OJ_PORT}").rstrip("/")  # the address that users type
OJ_SITE_URL = OJ_SITE_URL.replace("//0.0.0.0", "//127.0.0.1")  # Compose makes the default from OJ_HOST as it is
no_site_url = f"OJ_SITE_URL is {OJ_SITE_URL!r}; it must look like https://judge.example.org."
site_url = parts_of(OJ_SITE_URL, "http https", no_site_url)
if not site_url.hostname or site_url.path or site_url.query or site_url.fragment:
    raise ImproperlyConfigured(no_site_url)

DEBUG = False
LOOPBACK_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
site_host = f"[{site_url.hostname}]" if ":" in site_url.hostname else site_url.hostname
ALLOWED_HOSTS = sorted({site_host, own_host, *LOOPBACK_HOSTS, *text("OJ_ALLOWED_HOSTS").replace(",", " ").split()})

ROOT_URLCONF = "ojsite.urls"
TIME_ZONE = text("OJ_TIME_ZONE", "UTC")
try:
    ZoneInfo(TIME_ZONE)
except (ZoneInfoNotFoundError, ValueError, OSError):
    raise ImproperlyConfigured(f"OJ_TIME_ZONE is {TIME_ZONE!r}; it must be a name such as Europe/Berlin.") from None
USE_TZ = True
LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("zh-hans", "简体中文")]
LOCALE_PATHS = [SOURCE_DIR / "ojsite" / "locale"]
FORMAT_MODULE_PATH = "ojsite.formats"
LANGUAGE_COOKIE_AGE = 365 * 24 * 3600
LANGUAGE_COOKIE_SAMESITE = "Lax"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "ojsite",
    "judge",
    "aiassist",
    "teaching",
    "authoring",
    "contests",
    "problems",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",  # even with sign-on off, or its rows would stop their users being deleted
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_filters",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "knox",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.preferences.middleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "ojsite.pages.context.site",
            ]
        },
    }
]

STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True  # there is no collectstatic step

OJ_METRICS_TOKEN = text("OJ_METRICS_TOKEN")
if OJ_METRICS_TOKEN and not re.fullmatch("[!-~]{32,}", OJ_METRICS_TOKEN):
    raise ImproperlyConfigured("OJ_METRICS_TOKEN needs 32 characters or more. Make one with `openssl rand -hex 32`.")

log_level = choice("OJ_LOG_LEVEL", "warning", "error", "info", "debug").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"()": "ojsite.logs.PlainFormatter"}, "json": {"()": "ojsite.logs.JsonFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": choice("OJ_LOG_FORMAT", "plain", "json")}},
    # Below warnings, libraries would write out whole prompts and addresses with their tokens.
    "root": {"handlers": ["console"], "level": "ERROR" if log_level == "ERROR" else "WARNING"},
    "loggers": {
        "django": {"level": "NOTSET"},
        "django.request": {"level": "ERROR"},
        **{app: {"level": log_level} for app in INSTALLED_APPS[: INSTALLED_APPS.index("allauth")]},
    },
}

# ---- Storage

if database_url := text("OJ_DATABASE_URL"):
    DATABASES: dict[str, dict[str, Any]] = {"default": {}}
    if env.DB_SCHEMES.get(database_url.partition("://")[0].lower(), "").endswith((".postgresql", ".sqlite3")):
        with contextlib.suppress(ValueError):
            DATABASES["default"] = env.db_url_config(database_url)
    if not DATABASES["default"].get("NAME"):
        raise ImproperlyConfigured("OJ_DATABASE_URL must look like postgres://user:password@host/name.")
else:
    DATABASES = {"default": {"ENGINE": "django.db.backends.sqlite3", "NAME": OJ_DATA_DIR / "assay.sqlite3"}}
if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A deferred transaction that turns into a write fails at once when another writer is busy; an immediate one waits.
    DATABASES["default"]["OPTIONS"] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 30,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",  # some builds would not sync each commit
    }
    DATABASES["default"]["CONN_MAX_AGE"] = None
else:
    # One connection for each of a fixed number of threads. psycopg's pool would stall for 30 s after a restart.
    DATABASES["default"].update(CONN_MAX_AGE=None, CONN_HEALTH_CHECKS=True)
    DATABASES["default"].setdefault("OPTIONS", {}).setdefault("connect_timeout", 5)

DATA_UPLOAD_MAX_MEMORY_SIZE = 16 << 20
DATA_UPLOAD_MAX_NUMBER_FIELDS = 10_000  # a problem's page posts one for each uploaded file, and five for a typed test
OJ_ADMIN_UPLOAD_BYTES = 1 << 30

# ---- Security

SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = site_url.scheme == "https"
CSRF_TRUSTED_ORIGINS = [OJ_SITE_URL]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "style-src": [SELF, NONCE],
        "img-src": [SELF, "data:"],
        "object-src": [NONE],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
    }
}

# ---- Accounts

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}"}
    for name in ("MinimumLengthValidator", "CommonPasswordValidator")
]
AUTHENTICATION_BACKENDS = ["allauth.account.auth_backends.AuthenticationBackend"]
REST_KNOX = {"TOKEN_TTL": None, "AUTH_HEADER_PREFIX": "Bearer"}
OJ_JOIN_CODE = text("OJ_JOIN_CODE")
OJ_OPENED_PROBLEMS = "contests.standpoint.problems_opened_to"  # for `problems`, which lies below `contests`
OJ_HOLDING = "teaching.replay.holding.holding"  # likewise

LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "problems"
ACCOUNT_ADAPTER = "accounts.adapter.Adapter"
ACCOUNT_FORMS = {"login": "accounts.forms.SignInForm", "signup": "contests.join_codes.SignUpForm"}
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_EMAIL_VERIFICATION = "none"  # most sites have no mail server
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = "[Assay] "
# A lecture hall shares one address, so the limits for an address only stop floods. Those for an account stay tight.
ACCOUNT_RATE_LIMITS = OJ_RATE_LIMITS and {
    "login": "1000/m/ip",
    "login_failed": "500/m/ip,5/5m/key",
    "signup": "1000/m/ip",
    "wrong_join_code": "100/m/ip",
    "wrong_course_code": "10/m/user",
    "reset_password": "200/m/ip,5/10m/key",
    "reset_password_from_key": "200/m/ip",
    "export": "5/h/user",
}

OJ_OIDC_ISSUER = text("OJ_OIDC_ISSUER").removesuffix("/.well-known/openid-configuration").rstrip("/")
OJ_OIDC_CLIENT_ID = text("OJ_OIDC_CLIENT_ID")
OJ_OIDC_CLIENT_SECRET = text("OJ_OIDC_CLIENT_SECRET")
OJ_OIDC_NAME = text("OJ_OIDC_NAME", "your school")
OJ_OIDC_DOMAINS = set(text("OJ_OIDC_DOMAINS").lower().replace(",", " ").replace("@", " ").split())
OJ_OIDC_TRUST_EMAIL = choice("OJ_OIDC_TRUST_EMAIL", "off", "on") == "on"
if bool(OJ_OIDC_ISSUER) != bool(OJ_OIDC_CLIENT_ID):
    raise ImproperlyConfigured("Single sign-on needs both OJ_OIDC_ISSUER and OJ_OIDC_CLIENT_ID.")
if OJ_OIDC_ISSUER and not (is_private_way(OJ_OIDC_ISSUER) and len(OJ_OIDC_ISSUER) <= 200):
    raise ImproperlyConfigured("OJ_OIDC_ISSUER must look like https://login.example.org, in up to 200 characters.")
SOCIALACCOUNT_REQUESTS_TIMEOUT = 5

if OJ_EMAIL_URL := text("OJ_EMAIL_URL"):
    no_email_url = "OJ_EMAIL_URL must look like smtp+tls://user:password@mail.example.org:587."
    parts_of(OJ_EMAIL_URL, "smtp smtp+tls smtp+ssl", no_email_url)
globals().update(env.email_url_config(OJ_EMAIL_URL or "consolemail://"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = text("OJ_EMAIL_FROM", f"assay@{site_host}")

# ---- Judging

OJ_SANDBOX = choice("OJ_SANDBOX", "auto", "docker", "local")
OJ_DOCKER_RUNTIME = text("OJ_DOCKER_RUNTIME")
# At least two, so that a rejudge can leave one free.
OJ_JUDGE_SLOTS = max(2, number("OJ_JUDGE_SLOTS", min(4, os.cpu_count() or 2)))
OJ_GUARD = "aiassist.guard.scan" if choice("OJ_GUARD", "on", "off") == "on" else ""

# ---- Workers on other machines

OJ_WORKER_SECRET = text("OJ_WORKER_SECRET")
OJ_WORKER_NETWORK = choice("OJ_WORKER_NETWORK", "open", "private")
OJ_STORE_URL = text("OJ_STORE_URL").rstrip("/")
OJ_CACHE_MB = number("OJ_CACHE_MB", 4096)
check_worker_settings(OJ_STORE_URL, OJ_WORKER_SECRET, private_network=OJ_WORKER_NETWORK == "private")

# ---- REST

OJ_JUDGE0_CALLBACK_HOSTS = text("OJ_JUDGE0_CALLBACK_HOSTS").lower().replace(",", " ").split()
if not all(re.fullmatch(r"([a-z0-9_.-]+|\[[0-9a-f:.]+\])(:[1-9][0-9]{0,4})?", it) for it in OJ_JUDGE0_CALLBACK_HOSTS):
    raise ImproperlyConfigured("OJ_JUDGE0_CALLBACK_HOSTS must look like app.example.org,grader.example.org:8443.")

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "ojsite.api.authentication.TokenAuthentication",
        "rest_framework.authentication.SessionAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["ojsite.api.parsing.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["ojsite.api.parsing.Filters"],
    "DEFAULT_METADATA_CLASS": None,  # the schema describes the routes, so OPTIONS does not
    "DEFAULT_PAGINATION_CLASS": "ojsite.api.pagination.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "DEFAULT_THROTTLE_CLASSES": [
        f"rest_framework.throttling.{kind}RateThrottle" for kind in ("User", "Scoped") if OJ_RATE_LIMITS
    ],
    "DEFAULT_THROTTLE_RATES": {"user": "1200/min", "scans": "120/min"},
    "NUM_PROXIES": 0,  # the server has already applied a trusted proxy's X-Forwarded-For
    "EXCEPTION_HANDLER": "ojsite.api.errors.handle",
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Assay",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "ojsite.api.schema.add_errors",
        "ojsite.api.schema.spell_nullable",
        "ojsite.api.schema.describe_events",
        "ojsite.api.schema.allow_blanks",
    ],
    "ENUM_NAME_OVERRIDES": {"WorkKindEnum": "contests.models.Contest.Kind"},
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "docExpansion": "none", "filter": True},
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
}
# Only rate limits are kept here. It is not Redis, so that the site stays up when Redis is down.
CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache", "OPTIONS": {"MAX_ENTRIES": 50_000}}}

# ---- AI


def model_server(prefix: str) -> dict[str, str] | None:
    base_url, model, api_key = (text(f"{prefix}_{name}") for name in ("BASE_URL", "MODEL", "API_KEY"))
    if not (base_url or model):
        return None
    no_base_url = f"{prefix}_BASE_URL must look like http://127.0.0.1:11434/v1, with no password."
    if "@" in parts_of(base_url, "http https", no_base_url).netloc:
        raise ImproperlyConfigured(no_base_url)
    if not model:
        raise ImproperlyConfigured(f"{prefix}_BASE_URL is set, so {prefix}_MODEL must name a model on that server.")
    if not (api_key.isascii() and api_key.isprintable()):
        raise ImproperlyConfigured(f"{prefix}_API_KEY holds a character that no key has. Copy it again.")
    base_url = base_url.rstrip("/").removesuffix("/chat/completions").removesuffix("/embeddings")
    return {"base_url": base_url, "model": model, "api_key": api_key}


OJ_AI_SLOTS = max(1, number("OJ_AI_SLOTS", 4))
OJ_EVIDENCE_SECONDS = number("OJ_EVIDENCE_SECONDS", 6)  # for the experiments behind one explanation; 0 for none
OJ_TRACE_DAYS = number("OJ_TRACE_DAYS", 14)  # 0 keeps no prompts or replies
OJ_LLM_SERVERS = [server for prefix in ("OJ_LLM", "OJ_LLM_FALLBACK") if (server := model_server(prefix))]
OJ_EMBEDDING_SERVER = model_server("OJ_EMBEDDING")
OJ_LLM_TIMEOUT_SECONDS = max(1, number("OJ_LLM_TIMEOUT_SECONDS", 90))  # for one answer from one server, in all
OJ_LLM_MAX_TOKENS = max(1, number("OJ_LLM_MAX_TOKENS", 4096))
OJ_LLM_DAILY_REQUESTS = number("OJ_LLM_DAILY_REQUESTS", 1000)
OJ_LLM_USER_DAILY_REQUESTS = number("OJ_LLM_USER_DAILY_REQUESTS", max(1, OJ_LLM_DAILY_REQUESTS // 20))
OJ_LLM_DAILY_TOKENS = number("OJ_LLM_DAILY_TOKENS", OJ_LLM_DAILY_REQUESTS * 4000)
OJ_LLM_USER_DAILY_TOKENS = number(
    "OJ_LLM_USER_DAILY_TOKENS", OJ_LLM_DAILY_TOKENS * OJ_LLM_USER_DAILY_REQUESTS // max(1, OJ_LLM_DAILY_REQUESTS)
)
OJ_PROMPT_DIR = Path(os.path.expanduser(text("OJ_PROMPT_DIR", str(OJ_DATA_DIR / "prompts")))).resolve()
if text("OJ_PROMPT_DIR") and not OJ_PROMPT_DIR.is_dir():
    raise ImproperlyConfigured(f"OJ_PROMPT_DIR is {OJ_PROMPT_DIR}, which is not a folder.")
