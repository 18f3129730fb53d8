"""Explain a verdict with no model."""

from aiassist.case import Case
from aiassist.diagnosis import Diagnosis


def diagnose(case: Case) -> Diagnosis:
    return Diagnosis(f"{case.verdict_name}.")
