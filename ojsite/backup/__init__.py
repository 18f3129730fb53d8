"""Back a running site up into one archive, and restore it on either database. See docs/operating/backups.md."""
