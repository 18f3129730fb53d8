name: Even Fence
license: cc0
difficulty: easy
keywords: [sorting, greedy]
limits:
  memory: 256
