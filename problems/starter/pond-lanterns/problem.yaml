name: Pond Lanterns
license: cc0
difficulty: easy
keywords: [greatest common divisor]
limits:
  memory: 256
