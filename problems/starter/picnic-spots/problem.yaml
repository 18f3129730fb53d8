name: Picnic Spots
license: cc0
difficulty: easy
keywords: [grids]
limits:
  memory: 256
