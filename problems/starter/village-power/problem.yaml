name: Village Power
license: cc0
difficulty: medium
keywords: [union find]
limits:
  memory: 256
