"""The jobs that work on a problem for its author."""

from authoring.models.imports import Import, ImportedPackage

__all__ = ["Import", "ImportedPackage"]
