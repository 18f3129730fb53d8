name: Sticker Swaps
license: cc0
difficulty: easy
keywords: [sets and maps]
limits:
  memory: 256
