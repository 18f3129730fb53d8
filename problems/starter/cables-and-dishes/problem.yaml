name: Cables and Dishes
license: cc0
difficulty: hard
keywords: [spanning trees]
limits:
  memory: 256
