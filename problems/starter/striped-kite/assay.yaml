python: python
judging:
  comparison: lines
