name: Ribbon Patterns
license: cc0
difficulty: hard
keywords: [prefix function, strings]
limits:
  memory: 256
