name: Window Film
license: cc0
difficulty: easy
keywords: [rectangles]
limits:
  memory: 256
