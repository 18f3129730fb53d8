"""Measures both parts afresh for every fence, as sums of trapezia."""


def doubled_area(points):
    return abs(sum((points[i][0] - points[i - 1][0]) * (points[i][1] + points[i - 1][1]) for i in range(len(points))))


n = int(input())
corners = [tuple(map(int, input().split())) for _ in range(n)]
best = min(abs(doubled_area(corners[: i + 1]) - doubled_area(corners[i:] + corners[:1])) for i in range(2, n - 1))
print(str(best // 2) + (".5" if best % 2 else ".0"))
