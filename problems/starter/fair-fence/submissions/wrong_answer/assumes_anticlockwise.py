"""Keeps the sign of the cross product, which is negative for a clockwise field."""

n = int(input())
corners = [tuple(map(int, input().split())) for _ in range(n)]

well_x, well_y = corners[0]
triangles = []
for i in range(1, n - 1):
    (ax, ay), (bx, by) = corners[i], corners[i + 1]
    triangles.append((ax - well_x) * (by - well_y) - (ay - well_y) * (bx - well_x))

total = sum(triangles)
best, part = total, 0
for triangle in triangles[:-1]:
    part += triangle
    best = min(best, abs(total - 2 * part))
print(f"{best // 2}.{best % 2 * 5}")
