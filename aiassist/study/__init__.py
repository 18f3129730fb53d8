"""What a student is weak at, what to read, and what to solve next. None of it needs a model."""
