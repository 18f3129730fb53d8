name: Warming Up
license: cc0
difficulty: easy
keywords: [loops, arrays]
limits:
  memory: 256
