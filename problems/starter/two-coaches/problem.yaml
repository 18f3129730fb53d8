name: Two Coaches
license: cc0
difficulty: medium
keywords: [bipartite graphs, depth-first search]
validation: custom
limits:
  memory: 256
