"""How the site is doing: one set of readings, for the operations page, REST, `/metrics` and `doctor`."""
