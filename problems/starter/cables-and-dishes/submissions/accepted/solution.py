def grow_tree(places, links):
    """Prim's algorithm. links[i] is the price of joining farm i to the tree as it is at the start."""
    outside = dict(enumerate(links))
    total = 0
    while outside:
        farm = min(outside, key=outside.get)
        total += outside.pop(farm)
        x, y = places[farm]
        for other in outside:
            cable = abs(x - places[other][0]) + abs(y - places[other][1])
            if cable < outside[other]:
                outside[other] = cable
    return total


n = int(input())
farms = [tuple(map(int, input().split())) for _ in range(n)]
places = [(x, y) for x, y, _ in farms]
from_the_first_farm = grow_tree(places, [0] + [float("inf")] * (n - 1))
from_the_satellite = grow_tree(places, [dish for _, _, dish in farms])
print(min(from_the_first_farm, from_the_satellite))
