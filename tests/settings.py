"""The site's own settings, with a data folder of the test run's own, and none of the developer's `.env`."""

import atexit
import os
import shutil
import tempfile

data_dir = tempfile.mkdtemp(prefix="assay-tests-")
atexit.register(shutil.rmtree, data_dir, ignore_errors=True)
for name in [name for name in os.environ if name.startswith("OJ_")]:
    del os.environ[name]
os.environ.update(OJ_DATA_DIR=data_dir, OJ_ENV_FILE=os.devnull, OJ_RATE_LIMITS="off")
if postgres_url := os.environ.get("TEST_POSTGRES_URL"):  # see on_postgres.py
    os.environ["OJ_DATABASE_URL"] = postgres_url

from ojsite.settings import *  # noqa: E402, F403
from ojsite.settings import DATABASES  # noqa: E402

# A file, not memory, so that worker threads meet the same locking as on a real site.
DATABASES["default"]["TEST"] = {"NAME": "assay_tests" if postgres_url else f"{data_dir}/test.sqlite3"}
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
