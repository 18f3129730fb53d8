name: Tin Label
license: cc0
difficulty: medium
keywords: [connected components, depth-first search]
limits:
  memory: 256
