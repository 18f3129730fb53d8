"""The entry point of `manage.py` and of the installed `assay` command."""

import os
import sys

from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "ojsite.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - the first use reads the settings
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    execute_from_command_line()
