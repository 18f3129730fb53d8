"""Takes each pad that fits, and never reconsiders."""

n, k = map(int, input().split())
chosen, used = [], set()
for pad in map(int, input().split()):
    distances = {pad - other for other in chosen}
    if not distances & used:
        chosen.append(pad)
        used |= distances
print(*chosen[:k] if len(chosen) >= k else ["IMPOSSIBLE"])
