name: Parcel Tape
license: cc0
difficulty: medium
keywords: [topological sort]
validation: custom
limits:
  memory: 256
