name: Counter Lamps
license: cc0
difficulty: medium
keywords: [bit manipulation]
limits:
  memory: 256
