python: python
judging:
  signature: "red_beads(level: int, first: int, last: int) -> int"
