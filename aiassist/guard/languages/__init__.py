"""Each language as data: the names that break a rule, and how its syntax tree is read."""
