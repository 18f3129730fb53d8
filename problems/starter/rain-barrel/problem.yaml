name: Rain Barrel
license: cc0
difficulty: easy
keywords: [loops]
limits:
  memory: 256
