name: Sticky Keys
license: cc0
difficulty: medium
keywords: [edit distance, strings]
limits:
  memory: 256
