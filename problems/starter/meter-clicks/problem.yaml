name: Meter Clicks
license: cc0
difficulty: easy
keywords: [digits]
limits:
  memory: 256
