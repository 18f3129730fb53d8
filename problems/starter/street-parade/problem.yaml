name: Street Parade
license: cc0
difficulty: medium
keywords: [dijkstra, shortest paths]
limits:
  memory: 256
