python: python
judging:
  signature: "rails_needed(widths: list[int], length: int, gap: int) -> int"
