"""An empty, migrated SQLite database, made once: migrating is most of the time that a new site takes to start."""

import fcntl
import hashlib
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parent.parent
FOLDER = ROOT / ".pytest_cache" / "migrated"
NAME = "assay.sqlite3"


def copy_migrated_database(data_dir):
    """Unless that folder has a database already."""
    if not (data_dir / NAME).exists():
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        shutil.copyfile(_migrated(), data_dir / NAME)


def _migrated():
    sources = [ROOT / "requirements.txt", *sorted(ROOT.glob("*/migrations/*.py"))]
    path = FOLDER / hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()
    FOLDER.mkdir(parents=True, exist_ok=True)
    with (FOLDER / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not path.exists():
            with tempfile.TemporaryDirectory(dir=FOLDER) as scratch:
                others = {name: value for name, value in os.environ.items() if not name.startswith("OJ_")}
                own = {"OJ_DATA_DIR": scratch, "OJ_ENV_FILE": os.devnull, "DJANGO_SETTINGS_MODULE": "ojsite.settings"}
                subprocess.run([sys.executable, ROOT / "manage.py", "migrate", "-v0"], env=others | own, check=True)
                os.replace(Path(scratch, NAME), path)
    return path
