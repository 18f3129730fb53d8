"""Starts the timer when the first crate arrives, though the lift may be away."""

n, capacity, patience = map(int, input().split())
crates = [tuple(map(int, input().split())) for _ in range(n)]

trips = waited = back = first = 0
while first < n:
    opened = max(back, crates[first][0])
    deadline = max(opened, crates[first][0] + patience)
    end = first
    while end < n and end - first < capacity and crates[end][0] <= deadline:
        end += 1
    load = crates[first:end]
    leaves = max(opened, load[-1][0]) if len(load) == capacity else deadline
    trips += 1
    waited += sum(leaves - arrival for arrival, _ in load)
    back = leaves + 2 * max(floor for _, floor in load)
    first = end
print(trips, waited)
