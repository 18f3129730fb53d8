name: A + B
license: cc0
difficulty: easy
keywords: [input and output, arithmetic]
limits:
  memory: 256
