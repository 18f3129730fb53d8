"""The line at which a program crashes, or does what its language forbids, and why."""

from aiassist.evidence.crash.locating import locate_crash

__all__ = ["locate_crash"]
