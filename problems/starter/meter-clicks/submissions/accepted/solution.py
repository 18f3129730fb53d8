a, b = map(int, input().split())

clicks = 0
while b > 0:
    clicks += b - a  # those of the last wheel
    a //= 10
    b //= 10
print(clicks)
