from typing import Any

from django.core.management.base import CommandError, CommandParser

from accounts.management.base import SiteCommand
from judge.remote import marks
from judge.remote.fitness import version_trouble
from ojsite.backup.in_use import alone_on_store, using_site
from ojsite.migrated import count_unapplied_migrations
from problems import cleaning


class Command(SiteCommand):
    help = "Count the stored files that no row names and that are older than a week. With --delete, remove them."

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("--delete", action="store_true", help="remove them; without it, nothing is changed")

    def handle(self, *args: Any, delete: bool, **options: Any) -> None:
        # To another database every file would look unused, and so would some to another version's models.
        if count_unapplied_migrations() or marks.of_folder() != marks.of_database():
            raise CommandError("The site has not run with this data folder, database and version. Start it once first.")
        if cause := version_trouble():
            raise CommandError(cause)
        with using_site(), alone_on_store():
            sizes = {stray: stray.stat().st_size for stray in cleaning.find_strays()}
            counted = [size for stray, size in sizes.items() if not delete or cleaning.remove(stray)]
        found = f"Unused files: {len(counted):,}, with {sum(counted) / (1 << 20):,.1f} MiB."
        self.stdout.write(
            f"{found} They were removed." if delete else f"{found} Nothing was changed; --delete removes them."
        )
