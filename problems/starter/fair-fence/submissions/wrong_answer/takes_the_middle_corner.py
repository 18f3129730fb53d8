"""Shares out the corners equally, not the area."""

n = int(input())
corners = [tuple(map(int, input().split())) for _ in range(n)]

well_x, well_y = corners[0]
triangles = []
for i in range(1, n - 1):
    (ax, ay), (bx, by) = corners[i], corners[i + 1]
    triangles.append(abs((ax - well_x) * (by - well_y) - (ay - well_y) * (bx - well_x)))

total = sum(triangles)
best = abs(total - 2 * sum(triangles[: len(triangles) // 2]))
print(f"{best // 2}.{best % 2 * 5}")
