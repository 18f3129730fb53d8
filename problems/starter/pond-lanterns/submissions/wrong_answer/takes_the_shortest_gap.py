"""Uses the shortest gap, which need not divide the others."""

n, length = map(int, input().split())
places = list(map(int, input().split()))
places.append(places[0] + length)
print(length // min(places[i + 1] - places[i] for i in range(n)) - n)
