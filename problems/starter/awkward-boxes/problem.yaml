name: Awkward Boxes
license: cc0
difficulty: medium
keywords: [sieves]
limits:
  memory: 256
