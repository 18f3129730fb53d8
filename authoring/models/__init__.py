"""The jobs that work on a problem for its author."""

from authoring.models.drafting import CrossCheck, Draft
from authoring.models.imports import Import, ImportedPackage
from authoring.models.strength import Strength
from authoring.models.verification import Verification

__all__ = ["CrossCheck", "Draft", "Import", "ImportedPackage", "Strength", "Verification"]
