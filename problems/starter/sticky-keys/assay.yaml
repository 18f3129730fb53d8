python: python
judging:
  signature: "repair_cost(typed: str, meant: str) -> int"
