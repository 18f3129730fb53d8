"""The entry point of `manage.py` and of the installed `assay` command."""

import os

from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ojsite.settings")
    execute_from_command_line()
