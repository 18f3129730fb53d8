name: Rescue Post
license: cc0
difficulty: hard
keywords: [tree diameter, interactive problems]
validation: custom interactive
limits:
  memory: 256
