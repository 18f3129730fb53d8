name: Fairy Lights
license: cc0
difficulty: hard
keywords: [tree dp, knapsack]
limits:
  memory: 256
