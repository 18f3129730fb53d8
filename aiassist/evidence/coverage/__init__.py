"""Which lines of a program each test runs. A program can fake this, so it only ever decides an order."""
