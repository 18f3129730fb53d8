name: Goods Lift
license: cc0
difficulty: medium
keywords: [simulation]
limits:
  memory: 256
