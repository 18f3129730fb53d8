name: Water Level
license: cc0
difficulty: medium
keywords: [sorting, mathematics]
validator_flags: float_tolerance 1e-6
limits:
  memory: 256
