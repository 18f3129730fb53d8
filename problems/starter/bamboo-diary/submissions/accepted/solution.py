from bisect import bisect_right

n, k, growth = map(int, input().split())
heights = list(map(int, input().split()))
while len(heights) < n:
    heights.append((heights[-1] + heights[-k]) % 10**9)

ends = []  # ends[p] is the smallest last value of a subsequence of p + 1 entries
for day, height in enumerate(heights):
    value = height - growth * day
    place = bisect_right(ends, value)
    if place == len(ends):
        ends.append(value)
    else:
        ends[place] = value
print(len(ends))
