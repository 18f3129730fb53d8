name: Finish the Brackets
license: cc0
difficulty: easy
keywords: [stacks, bracket sequences]
limits:
  memory: 256
