name: Stuck Stamp
license: cc0
difficulty: medium
keywords: [fast exponentiation, modular arithmetic]
limits:
  memory: 256
