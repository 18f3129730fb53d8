name: Tune by Tune
license: cc0
difficulty: hard
keywords: [bitmask dp]
limits:
  memory: 256
