"""Forgets that a trail has as many steps down as up."""

n, h, p = map(int, input().split())
ups = n // 2

if not h + p - 1 <= ups <= h * p:
    print("impossible")
else:
    hills = [h]
    spare = ups - h - (p - 1)
    for _ in range(p - 1):
        extra = min(spare, h - 1)
        hills.append(1 + extra)
        spare -= extra
    print("".join("U" * height + "D" * height for height in hills))
