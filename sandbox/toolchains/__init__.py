"""Fills /opt/assay with what makes sandboxes safe and compilers quick. Runs once, inside, on the standard library."""
