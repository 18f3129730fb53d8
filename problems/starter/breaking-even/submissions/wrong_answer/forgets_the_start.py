from collections import Counter
from itertools import accumulate

input()
points = {"W": 1, "L": -1, "D": 0}
leads = Counter(accumulate(points[game] for game in input().strip()))
print(sum(count * (count - 1) // 2 for count in leads.values()))
