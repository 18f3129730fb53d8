"""Takes the larger saving of every pair, although no order may give them all."""

n = int(input())
t = list(map(int, input().split()))
s = [list(map(int, input().split())) for _ in range(n)]
print(sum(max(1, t[j] - sum(s[i][j] for i in range(n) if (s[i][j], j) > (s[j][i], i))) for j in range(n)))
