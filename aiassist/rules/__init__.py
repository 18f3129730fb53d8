"""Explain a verdict with no model, from the report, the compiler's message, the traceback and the guard's notes."""

from aiassist.rules.verdicts import diagnose

__all__ = ["diagnose"]
