"""What a test does on a machine that lacks something."""

import os

import pytest


def require(present, what):
    """A missing engine, database or browser skips a test on a developer's machine, and fails it in CI."""
    if not present:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{what} is missing")
