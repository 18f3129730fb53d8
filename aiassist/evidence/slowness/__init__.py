"""Why a program ran out of time: where it spends it, and how it grows with the input."""

from aiassist.evidence.slowness.explaining import explain_slowness

__all__ = ["explain_slowness"]
