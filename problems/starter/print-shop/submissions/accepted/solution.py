n, k = map(int, input().split())
printers = [tuple(map(int, input().split())) for _ in range(n)]


def posters_by(time):
    return sum((time - warm_up) // each for warm_up, each in printers if time > warm_up)


too_early = 0
enough = min(warm_up + k * each for warm_up, each in printers)
while enough - too_early > 1:
    middle = (too_early + enough) // 2
    if posters_by(middle) >= k:
        enough = middle
    else:
        too_early = middle
print(enough)
