name: Hill Trail
license: cc0
difficulty: medium
keywords: [constructive]
validation: custom
limits:
  memory: 256
