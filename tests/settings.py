"""The product's settings, on a throwaway data folder."""

import atexit
import os
import shutil
import tempfile

from classroom.environment import DEMO_VARIABLE, OUTSIDE_SERVICES

os.environ["TALLYHAND_DATA_DIR"] = tempfile.mkdtemp(prefix="tallyhand-tests-")
atexit.register(shutil.rmtree, os.environ["TALLYHAND_DATA_DIR"], ignore_errors=True)
for name in {DEMO_VARIABLE, *OUTSIDE_SERVICES} - {"DATABASE_URL"}:
    os.environ.pop(name, None)

from classroom.settings import *  # noqa: E402, F403
from classroom.settings import DATA_DIR, DATABASES  # noqa: E402

# So that a test can set up a provider.
INSTALLED_APPS += ALLAUTH_APPS  # noqa: F405
MIDDLEWARE += ALLAUTH_MIDDLEWARE  # noqa: F405

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if DATABASES["default"]["ENGINE"].endswith("sqlite3"):
    # A file, as in use: an in-memory database locks differently.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
else:
    # Lets two test runs share one server.
    DATABASES["default"]["TEST"] = {"NAME": f"test_tallyhand_{os.getpid()}"}
