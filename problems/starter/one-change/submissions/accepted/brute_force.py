"""Tries every island as the goal, and every island as the place to change."""

n, m = map(int, input().split())
ferries = {tuple(map(int, input().split())) for _ in range(m)}
ferries |= {(v, u) for u, v in ferries}
goals = [goal for goal in range(2, n + 1) if (1, goal) not in ferries]
print(sum(any((1, via) in ferries and (via, goal) in ferries for via in range(1, n + 1)) for goal in goals))
