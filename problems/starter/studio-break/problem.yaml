name: Studio Break
license: cc0
difficulty: medium
keywords: [interval scheduling, greedy]
limits:
  memory: 256
