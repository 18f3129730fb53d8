name: Leaky Pipeline
license: cc0
difficulty: medium
keywords: [binary search, interactive problems]
validation: custom interactive
limits:
  memory: 256
