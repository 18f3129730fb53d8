"""The jobs that work on a problem for its author."""
