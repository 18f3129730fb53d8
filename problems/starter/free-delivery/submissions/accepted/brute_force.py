p, d, f = map(int, input().split())
print(min(basket if basket >= f else basket + d for basket in range(p, p + 1001)))
