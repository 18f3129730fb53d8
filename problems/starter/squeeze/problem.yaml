name: Squeeze
license: cc0
difficulty: easy
keywords: [strings, loops]
validator_flags: case_sensitive
limits:
  memory: 256
