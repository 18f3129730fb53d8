name: Night Tariff
license: cc0
difficulty: easy
keywords: [dates and times]
limits:
  memory: 256
