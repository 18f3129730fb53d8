name: Stiff Trolley
license: cc0
difficulty: medium
keywords: [grid dp]
limits:
  memory: 256
