"""Find a small edit with which a program passes every test, and tell where it is and of what kind."""

from aiassist.evidence.faulty_line.proving import prove_line

__all__ = ["prove_line"]
