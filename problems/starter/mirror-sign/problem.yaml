name: Mirror Sign
license: cc0
difficulty: easy
keywords: [palindromes, characters]
limits:
  memory: 256
