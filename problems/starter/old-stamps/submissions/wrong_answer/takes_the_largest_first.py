n, p = map(int, input().split())
stamps = sorted(map(int, input().split()), reverse=True)

used, spare = [], []
for stamp in stamps:
    if sum(used) + stamp <= p:
        used.append(stamp)
    else:
        spare.append(stamp)
if sum(used) < p and spare:
    used.append(spare[-1])
print(f"{sum(used)} {len(used)}" if sum(used) >= p else -1)
