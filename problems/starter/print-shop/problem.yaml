name: Print Shop
license: cc0
difficulty: medium
keywords: [binary search]
limits:
  memory: 256
