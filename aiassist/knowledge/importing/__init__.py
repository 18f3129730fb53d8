"""Read a local copy of OI Wiki or cp-algorithms."""
