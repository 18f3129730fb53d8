price, delivery, free_from = map(int, input().split())

if price >= free_from:
    print(price)
elif price + delivery > free_from:
    print(free_from)  # stickers are cheaper than delivery
else:
    print(price + delivery)
