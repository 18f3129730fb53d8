name: Banner Wall
license: cc0
difficulty: hard
keywords: [monotonic stack]
limits:
  memory: 256
