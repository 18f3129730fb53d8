n, fee = map(int, input().split())
market = list(map(int, input().split()))
harbour = list(map(int, input().split()))

at_market, at_harbour = 0, -fee
for day in range(n):
    at_market, at_harbour = (
        max(at_market, at_harbour - fee) + market[day],
        max(at_harbour, at_market - fee) + harbour[day],
    )
print(max(at_market, at_harbour))
