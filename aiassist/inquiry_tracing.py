"""Put an inquiry's experiments into its explanation's trace."""

import contextlib
from collections.abc import Generator
from typing import TypeVar

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.evidence.findings import Ending, Experiment, Progress
from aiassist.models import Inquiry
from aiassist.steps import FAILED
from aiassist.tracing import Span

T = TypeVar("T")

_NAMES = {
    Experiment.CRASH: gettext_noop("Experiment: crash"),
    Experiment.SLOWNESS: gettext_noop("Experiment: slowness"),
    Experiment.COUNTEREXAMPLE: gettext_noop("Experiment: counterexample"),
    Experiment.FAULTY_LINE: gettext_noop("Experiment: faulty line"),
}


def traced(job: Inquiry, findings: Generator[T, None, None]) -> Generator[T, None, None]:
    """Pass the findings on. An experiment that is cut off stays open, and its first reader calls it interrupted."""
    span = None
    with contextlib.closing(findings):
        for finding in findings:
            if isinstance(finding, Progress):
                span = span or Span(job, _(_NAMES[finding.experiment]), within=job.explanation)
                if finding.ending:
                    ending = finding.ending.replace("_", " ")
                    detail = _("Its ending: {ending}.").format(ending=ending)
                    span.end(_(FAILED) if finding.ending == Ending.FAILED else "", detail)
                    span = None
            yield finding
