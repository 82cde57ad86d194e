"""The real settings, with a data folder of their own so that no test touches a player's."""

import atexit
import os
import shutil
import tempfile

os.environ["SOLORPG_DATA_DIR"] = _folder = tempfile.mkdtemp(prefix="solorpg-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in ("PUBLIC_URL", "SIGN_UP", "SECRET_KEY", "TIME_ZONE"):
    os.environ.pop(f"SOLORPG_{_name}", None)

from solorpg.settings import *  # noqa: E402, F403
from solorpg.settings import DATA_DIR, DATABASES, MIDDLEWARE  # noqa: E402

# On disk, as in play: the browser tests' server has several threads, and needs real locking.
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}

# Playwright keeps an event loop running in the thread that the tests query from.
os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "true"

TIME_ZONE = "UTC"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]  # The real one is slow.
# Its thread would outlive the test that started it. The tests of a real server cover it.
MIDDLEWARE.remove("solorpg.backups.daily.DailyBackupMiddleware")
