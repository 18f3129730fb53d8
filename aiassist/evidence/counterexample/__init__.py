"""A small input on which a program fails. It never comes from a hidden test."""

from aiassist.evidence.counterexample.search import find_counterexample

__all__ = ["find_counterexample"]
