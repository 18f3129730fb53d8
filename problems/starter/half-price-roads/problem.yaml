name: Half-Price Roads
license: cc0
difficulty: hard
keywords: [shortest paths, heaps]
limits:
  memory: 256
