name: Old Stamps
license: cc0
difficulty: hard
keywords: [dynamic programming, knapsack]
limits:
  memory: 256
