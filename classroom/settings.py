"""Settings come from the environment, and every one is optional. See docs/running.md."""

from datetime import UTC, datetime, timedelta
from urllib.parse import urlsplit

from classroom import data_folder, environment, mail_server
from classroom.single_sign_on import providers

DEBUG = False
DEMO = environment.is_demo()
if DEMO:
    environment.forget_outside_services()
    EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"

DATA_DIR = data_folder.prepare(demo=DEMO)
ASSET_DIR = data_folder.PACKAGE_DIR.parent if data_folder.IN_CHECKOUT else data_folder.PACKAGE_DIR

SECRET_KEY = data_folder.key(DATA_DIR, "secret")
# Apart from SECRET_KEY, so that rotating that one spoils no printed card.
PICTURE_KEY = data_folder.key(DATA_DIR, "pictures")

PUBLIC_URL = environment.public_url()
BEHIND_HTTPS_PROXY = PUBLIC_URL.startswith("https://")
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = BEHIND_HTTPS_PROXY
if BEHIND_HTTPS_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    _public_host = urlsplit(PUBLIC_URL).hostname or ""
    ALLOWED_HOSTS = [
        f"[{_public_host}]" if ":" in _public_host else _public_host,
        "localhost",
        "127.0.0.1",
    ]
else:
    # A school reaches this machine by names and addresses that we cannot know. That is safe as
    # long as no link that is sent to somebody else is built from a request's Host header.
    ALLOWED_HOSTS = ["*"]

MAIL_SERVER = mail_server.configured(PUBLIC_URL)

# By the name in their addresses. Empty unless a provider is set up.
SINGLE_SIGN_ON = providers.configured(PUBLIC_URL)

# Browsers share cookies between ports, so a demo beside a real install needs its own names.
COOKIE_PREFIX = "demo_" if DEMO else ""
SESSION_COOKIE_NAME = f"{COOKIE_PREFIX}sessionid"
CSRF_COOKIE_NAME = f"{COOKIE_PREFIX}csrftoken"
# Messages name children, and the default storage would leave them in a cookie on a shared device.
MESSAGE_STORAGE = "django.contrib.messages.storage.session.SessionStorage"

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "template_partials",
    "classroom.people",
    "classroom.single_sign_on",
    "classroom.rosters",
    "classroom.assignments",
    "classroom.play",
    "classroom.hosting",
    "classroom.reports",
    "classroom.operations",
]

MIDDLEWARE = [
    "classroom.policy.PolicyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "classroom.assets.AssetMiddleware",
    "classroom.compression.CompressionMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "classroom.people.middleware.CompanyMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "classroom.people.middleware.IdleSignOutMiddleware",
    "classroom.people.middleware.LanguageMiddleware",
    "classroom.people.middleware.SchoolTimeZoneMiddleware",
]

# A school without a provider pays nothing for allauth, at start-up or on a request.
ALLAUTH_APPS = ["allauth.account", "allauth.socialaccount"]
ALLAUTH_MIDDLEWARE = ["allauth.account.middleware.AccountMiddleware"]
if SINGLE_SIGN_ON:
    INSTALLED_APPS += ALLAUTH_APPS
    MIDDLEWARE += ALLAUTH_MIDDLEWARE
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*"]
SOCIALACCOUNT_REQUESTS_TIMEOUT = 15
SOCIALACCOUNT_ADAPTER = "classroom.single_sign_on.handshake.Adapter"

ROOT_URLCONF = "classroom.urls"
FORM_RENDERER = "classroom.forms.FormRenderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSET_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "classroom.people.context_processors.company",
                "classroom.operations.context_processors.demo",
            ],
        },
    },
]

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

SESSION_ENGINE = "classroom.people.sessions"
AUTH_USER_MODEL = "people.User"
LOGIN_URL = "people:login"
AUTH_PASSWORD_VALIDATORS = [
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["given_name", "family_name", "email"]},
    },
    {
        "NAME": "django.contrib.auth.password_validation.MinimumLengthValidator",
        "OPTIONS": {"min_length": 10},
    },
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
]

LANGUAGE_CODE = "en"
# Each in its own words, so that a reader of either can find theirs.
LANGUAGES = [("en", "English"), ("es", "Español")]
LOCALE_PATHS = [data_folder.PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATICFILES_DIRS = [ASSET_DIR / "static"]
WHITENOISE_USE_FINDERS = True
# Browsers keep each file but ask whether it has changed, so an upgrade shows at once.
WHITENOISE_MAX_AGE = 0

QUEUE_FILE = DATA_DIR / "queue.sqlite3"
CELERY_BROKER_URL = environment.broker_url(QUEUE_FILE)
QUEUE_IS_FILE = CELERY_BROKER_URL.startswith("sqla+")
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, object] = (
    {"connect_args": {"timeout": 20}}
    if QUEUE_IS_FILE
    else {"socket_connect_timeout": environment.CONNECT_SECONDS}
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
# Each job is also due at start-up: a teacher's laptop may never stay on for an hour.
_LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
CELERY_BEAT_SCHEDULE = {
    task: {
        "task": task,
        "schedule": every,
        "last_run_at": _LONG_AGO,
        # Runs that piled up while no worker was there are dropped, not caught up.
        "options": {"expires": every.total_seconds()},
    }
    for task, every in {
        "classroom.operations.tasks.tidy": timedelta(hours=1),
        "classroom.people.tasks.send_mail": timedelta(minutes=1),
        "classroom.play.tasks.keep_schedule": timedelta(minutes=1),
        "classroom.rosters.tasks.sweep": timedelta(minutes=1),
    }.items()
}

# Warnings and errors go to stderr. There is no access log: paths hold tokens and class codes.
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "filters": {"routes": {"()": "classroom.logs.RouteInsteadOfPath"}},
    "formatters": {
        "plain": {
            "class": "classroom.logs.WithoutRowDetail",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {
        "stderr": {"class": "logging.StreamHandler", "filters": ["routes"], "formatter": "plain"}
    },
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        "django.request": {"level": "ERROR"},
    },
}
