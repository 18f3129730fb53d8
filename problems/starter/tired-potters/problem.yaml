name: Tired Potters
license: cc0
difficulty: medium
keywords: [heaps, simulation]
limits:
  memory: 256
