name: Listening Posts
license: cc0
difficulty: hard
keywords: [backtracking]
validation: custom
limits:
  memory: 256
