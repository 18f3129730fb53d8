name: Striped Kite
license: cc0
difficulty: easy
keywords: [nested loops]
limits:
  memory: 256
