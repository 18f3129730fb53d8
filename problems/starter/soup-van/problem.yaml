name: Soup Van
license: cc0
difficulty: easy
keywords: [linear dp, dynamic programming]
limits:
  memory: 256
