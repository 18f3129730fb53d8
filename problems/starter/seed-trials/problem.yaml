name: Seed Trials
license: cc0
difficulty: medium
keywords: [custom comparators, floating point]
limits:
  memory: 256
