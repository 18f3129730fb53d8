"""Translate Checktestdata files into Python validators.

The modules named `ctd_*` are copied beside each validator and run in the sandbox, so they import only the standard
library, and not each other.
"""
