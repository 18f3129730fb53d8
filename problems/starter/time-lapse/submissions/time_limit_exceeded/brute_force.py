w, h, f, s = map(int, input().split())
while f > 0 and s >= 0:
    s -= w * h
    f -= 1
print(s if s >= 0 else "TOO BIG")
