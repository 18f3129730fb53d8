"""Tell whether a data folder and a database belong to one site."""

from django.conf import settings
from django.db.migrations.recorder import MigrationRecorder


def of_database() -> str:
    """The microsecond of its first migration, which no other database shares."""
    return f"{MigrationRecorder.Migration.objects.earliest('id').applied.timestamp():.6f}"


def of_folder() -> str:
    try:
        return (settings.OJ_DATA_DIR / "site").read_text()
    except FileNotFoundError:
        return ""


def mark_folder() -> None:
    """For `serve` and `restore`, whose folder is the site's."""
    if of_folder() != (mark := of_database()):
        (settings.OJ_DATA_DIR / "site").write_text(mark)
