name: Fire Drill
license: cc0
difficulty: medium
keywords: [breadth-first search]
limits:
  memory: 256
