name: Skate Hire
license: cc0
difficulty: easy
keywords: [frequency counting]
limits:
  memory: 256
