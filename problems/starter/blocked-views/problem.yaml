name: Blocked Views
license: cc0
difficulty: hard
keywords: [fenwick trees, inversions]
problem_format_version: 2025-09
type: scoring
limits:
  memory: 256
