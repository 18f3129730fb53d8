n, h, p = map(int, input().split())
ups = n // 2

if n % 2 == 1 or not h + p - 1 <= ups <= h * p:
    print("impossible")
else:
    # Separate hills: the first has height h, and the others grow from 1 until the steps are used up.
    hills = [h]
    spare = ups - h - (p - 1)
    for _ in range(p - 1):
        extra = min(spare, h - 1)
        hills.append(1 + extra)
        spare -= extra
    print("".join("U" * height + "D" * height for height in hills))
