name: Fair Fence
license: cc0
difficulty: medium
keywords: [polygon area, cross product]
limits:
  memory: 256
