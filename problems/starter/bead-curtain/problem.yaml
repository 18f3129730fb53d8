name: Bead Curtain
license: cc0
difficulty: medium
keywords: [recursion]
limits:
  memory: 256
