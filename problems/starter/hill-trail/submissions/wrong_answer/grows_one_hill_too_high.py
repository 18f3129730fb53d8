"""Gives all the spare steps to the second hill."""

n, h, p = map(int, input().split())
ups = n // 2

if n % 2 == 1 or not h + p - 1 <= ups <= h * p:
    print("impossible")
else:
    hills = [h]
    spare = ups - h - (p - 1)
    for _ in range(p - 1):
        extra = spare
        hills.append(1 + extra)
        spare -= extra
    print("".join("U" * height + "D" * height for height in hills))
