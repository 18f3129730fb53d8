n, c, w = map(int, input().split())
coming = [tuple(map(int, input().split())) for _ in range(n)]

queue, lift = [], []
now = away = timer = trips = waited = 0
while coming or queue or lift:
    while coming and coming[0][0] == now:
        queue.append(coming.pop(0)[1])
    while not away and queue and len(lift) < c:
        lift.append(queue.pop(0))
    if lift and (len(lift) == c or timer == w):
        trips += 1
        away, timer, lift = 2 * max(lift), 0, []
    now += 1
    waited += len(queue) + len(lift)
    timer += bool(lift)
    away = max(away - 1, 0)
print(trips, waited)
