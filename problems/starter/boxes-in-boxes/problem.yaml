name: Boxes in Boxes
license: cc0
difficulty: easy
keywords: [rooted trees]
limits:
  memory: 256
