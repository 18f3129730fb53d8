n, c, b = map(int, input().split())
barrel, ground = [], []
for _ in range(n):
    for litre in range(int(input())):
        (barrel if len(barrel) < c else ground).append(litre)
    del barrel[:b]
print(len(ground))
