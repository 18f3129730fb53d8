"""How the command ends. Scripts rely on these numbers."""

from enum import IntEnum
from typing import Any

from judge.engine.verdicts import Verdict


class Exit(IntEnum):
    ACCEPTED = 0
    REJECTED = 1
    USAGE = 2  # as in argparse
    WITHHELD = 3
    NOT_JUDGED = 4
    INTERRUPTED = 130  # as in a shell


class Failure(Exception):
    """Its text is for the user."""

    code = Exit.NOT_JUDGED


class Mistake(Failure):
    """Something that the user can put right. Nothing was submitted."""

    code = Exit.USAGE


def exit_for(job: dict[str, Any]) -> Exit:
    if job["withheld"]:
        return Exit.WITHHELD
    if job["verdict"] in (None, Verdict.SE):
        return Exit.NOT_JUDGED
    return Exit.ACCEPTED if job["verdict"] == Verdict.AC else Exit.REJECTED
