def spin():
    state = 1
    for step in range(15_000_000):
        state = (state * 31 + step) % 1_000_003
    return state


spin()
input()
print(sum(map(int, input().split())))
