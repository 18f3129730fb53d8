name: Free Delivery
license: cc0
difficulty: easy
keywords: [conditions]
limits:
  memory: 256
