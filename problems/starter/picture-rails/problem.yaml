name: Picture Rails
license: cc0
difficulty: easy
keywords: [functions, loops]
limits:
  memory: 256
