name: Lid Up
license: cc0
difficulty: medium
keywords: [state graphs, breadth-first search]
limits:
  memory: 256
