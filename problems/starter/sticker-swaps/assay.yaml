python: python
judging:
  signature: "count_swaps(mine: list[str], yours: list[str]) -> int"
