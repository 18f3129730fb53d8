"""Do for a package what its reader could not, as it takes running the package's programs."""

import logging
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from pathlib import Path

from django.conf import settings
from django.db import InterfaceError, OperationalError
from django.utils.translation import gettext as _

from authoring.importing.building import Builder
from authoring.importing.time_limits import PROVISIONAL_MS, derive_time_limit_ms
from judge.engine.code import ProblemFault, Sandboxes
from judge.engine.functions.recording import with_recorded_tests
from judge.engine.tools import open_tool
from judge.outages import outage_behind
from judge.queue.lease import LeaseLost
from judge.queue.queues import NotNow
from judge.rulebook import code_of
from problems.importing import Importer, Outcome
from problems.models import Program
from problems.packages.formats import Found
from problems.packages.schema import Package, Report
from problems.packages.tree import PackageError
from problems.saving import Rows, prepare
from problems.soundness import REFEREES
from sandbox.steps import SandboxError

FAULT_CHARS = 4000

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Finisher:
    sandboxes: Sandboxes  # asked for nothing unless a package needs it
    offers: Callable[[str], bool]  # whether a language works in them
    announce: Callable[[str], object] = lambda _stage: None

    def prepare(self, package: Package, name: str, report: Report) -> Rows:
        """Takes the place of `problems.saving.prepare`."""
        try:
            return self._prepare(package, name, report)
        except ProblemFault as fault:
            raise PackageError(str(fault)[:FAULT_CHARS]) from fault

    def _prepare(self, package: Package, name: str, report: Report) -> Rows:
        if package.unbuilt and not report.errors:
            with tempfile.TemporaryDirectory(dir=settings.OJ_DATA_DIR) as folder:
                builder = Builder(self.sandboxes, self.offers, self.announce, Path(folder))
                return self._prepare(builder.built(package, name, report), name, report)
        if package.test_code and not report.errors:
            self.announce(_("Recording the tests"))
            package = with_recorded_tests(package, self.sandboxes, report)
        if time_rule := None if package.judging.time_limit_ms else package.time_rule:
            package = replace(package, judging=replace(package.judging, time_limit_ms=PROVISIONAL_MS))
        self.announce(_("Storing the tests"))
        rows = prepare(package, name, report)
        if not report.errors:
            for referee in (program for program in rows.programs if program.role in REFEREES):
                self._compile(referee, report)
        if time_rule and not report.errors:
            limit_ms = derive_time_limit_ms(rows, time_rule, report, self.sandboxes, self.offers, self.announce)
            rows.fields["time_limit_ms"] = limit_ms
        return rows

    def _compile(self, referee: Program, report: Report) -> None:
        self.announce(_("Compiling {name}").format(name=referee))
        role = Program.Role(referee.role).noun
        if not self.offers(referee.language):
            report.errors.append(
                _("{referee}: the {role} is in {language}, which this site lacks.").format(
                    referee=referee, role=role, language=referee.language
                )
            )
            return
        try:
            with open_tool(self.sandboxes, code_of(referee)):
                pass
        except ProblemFault as fault:
            report.errors.append(_("The {role} {fault}").format(role=role, fault=fault)[:FAULT_CHARS])


def take_or_refuse(importer: Importer, found: Found) -> Outcome:
    """A package that breaks a sandbox, or a reader, does not keep those after it from being imported."""
    try:
        return importer.take(found)
    except (NotNow, LeaseLost, OperationalError, InterfaceError):
        raise
    except SandboxError as error:
        return importer.refuse(
            found.name, [_("The sandbox failed on this package's programs. {error}").format(error=error)]
        )
    except Exception as error:
        if outage := outage_behind(error):  # tried again and again, a large package would keep the disk full
            return importer.refuse(found.name, [outage])
        log.exception("Importing %r failed.", found.location)
        return importer.refuse(
            found.name,
            [_("Importing failed with {error}. The site's log has more.").format(error=type(error).__name__)],
        )
