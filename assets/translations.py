"""Bring the catalogues in `ojsite/locale/` up to date with the source, and compile them. It needs GNU gettext."""

import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
DOMAINS = {"django": "py,html,txt", "djangojs": "js"}
NOT_SHOWN = ("assets", "benchmarks", "data", "docs", "migrations", "starter", "tests", "vendor")


def extract(root: Path) -> None:
    for domain, extensions in DOMAINS.items():
        options = ["--locale=zh_Hans", "--add-location=file", "--no-obsolete", "--no-wrap", "--verbosity=0"]
        ignored = [f"--ignore={name}" for name in NOT_SHOWN]
        command = [sys.executable, "manage.py", "makemessages", "-d", domain, "-e", extensions, *options, *ignored]
        subprocess.run(command, cwd=root, check=True, env=os.environ | {"DJANGO_SETTINGS_MODULE": "ojsite.settings"})


def catalogues(root: Path) -> list[Path]:
    return sorted(root.glob("ojsite/locale/*/LC_MESSAGES/*.po"))


def compiled(catalogue: Path) -> bytes:
    return subprocess.run(["msgfmt", "--check-format", "-o-", catalogue], check=True, stdout=subprocess.PIPE).stdout


if __name__ == "__main__":
    extract(ROOT)
    for each in catalogues(ROOT):
        each.with_suffix(".mo").write_bytes(compiled(each))
