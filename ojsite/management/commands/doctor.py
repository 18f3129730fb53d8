from typing import Any

from django.core.management.base import BaseCommand, CommandError

from ojsite.diagnosis import diagnose


class Command(BaseCommand):
    help = "Check the database, the broker, the sandbox, each language and the model, and name each cause and cure."

    def handle(self, *args: Any, **options: Any) -> None:
        styles = {"ok": self.style.SUCCESS, "note": self.style.WARNING, "FAIL": self.style.ERROR}
        failures = 0
        for mark, subject, detail in diagnose():
            self.stdout.write(f"{styles[mark](mark.ljust(4))}  {subject}: " + detail.replace("\n", "\n      "))
            failures += mark == "FAIL"
        if failures:
            raise CommandError(f"{failures} of the checks failed.")
