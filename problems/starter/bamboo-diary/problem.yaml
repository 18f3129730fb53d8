name: Bamboo Diary
license: cc0
difficulty: hard
keywords: [longest increasing subsequence, binary search]
type: scoring
limits:
  memory: 256
