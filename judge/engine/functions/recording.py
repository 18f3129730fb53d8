"""Turn a package's test code into tests, by running it against the reference solution in a sandbox."""

from judge.engine.code import Sandboxes
from problems.packages.schema import Package, Report


def with_recorded_tests(package: Package, sandboxes: Sandboxes, report: Report) -> Package:
    """The result counts only if the report has no errors."""
    raise NotImplementedError
