name: Bunting
license: cc0
difficulty: medium
keywords: [sliding window, two pointers]
problem_format_version: 2025-09
type: scoring
limits:
  memory: 256
