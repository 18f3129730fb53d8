CLOCK = [f"{hour:02}:{minute:02}" for hour in range(24) for minute in range(60)] * 2


def minutes_of(start, end):
    first = CLOCK.index(start)
    return set(CLOCK[first : CLOCK.index(end, first)])


n = int(input())
cheap = minutes_of(*input().split())
hours, minutes = divmod(sum(len(cheap & minutes_of(*input().split())) for _ in range(n)), 60)
print(f"{hours}:{minutes:02}")
