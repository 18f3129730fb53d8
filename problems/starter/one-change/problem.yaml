name: One Change
license: cc0
difficulty: easy
keywords: [graph representation]
limits:
  memory: 256
