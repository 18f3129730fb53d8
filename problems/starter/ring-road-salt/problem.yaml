name: Ring Road Salt
license: cc0
difficulty: medium
keywords: [difference arrays, prefix sums]
limits:
  memory: 256
