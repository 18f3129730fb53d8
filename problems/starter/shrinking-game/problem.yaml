name: Shrinking Game
license: cc0
difficulty: medium
keywords: [game theory, memoization]
limits:
  memory: 256
