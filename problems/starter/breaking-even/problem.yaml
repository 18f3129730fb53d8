name: Breaking Even
license: cc0
difficulty: medium
keywords: [prefix sums, sets and maps]
limits:
  memory: 256
