name: Time Lapse
license: cc0
difficulty: easy
keywords: [integer overflow, edge cases]
limits:
  memory: 256
