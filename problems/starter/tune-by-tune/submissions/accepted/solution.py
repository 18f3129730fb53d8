n = int(input())
minutes = list(map(int, input().split()))
rows = [list(map(int, input().split())) for _ in range(n)]
savings_for = list(zip(*rows, strict=True))

best = [0] + [float("inf")] * ((1 << n) - 1)
for mask in range(1, 1 << n):
    known = [tune for tune in range(n) if mask >> tune & 1]
    for last in known:
        savings = savings_for[last]
        needed = minutes[last]
        for tune in known:
            needed -= savings[tune]
        best[mask] = min(best[mask], best[mask ^ (1 << last)] + max(needed, 1))
print(best[-1])
