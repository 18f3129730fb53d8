import heapq
import math
import re
import sys
from collections import Counter, deque
from functools import cache
from itertools import accumulate


@cache
def weight(value, count):
    return value * count


def main():
    n = int(input())
    values = [int(word) for word in re.findall(r"\d+", sys.stdin.readline())][:n]
    heap = [weight(value, count) for value, count in Counter(values).items()]
    heapq.heapify(heap)
    queue = deque()
    while heap:
        queue.append(heapq.heappop(heap))
    print(max(accumulate(queue), default=-math.inf))
    return 0


if __name__ == "__main__":
    sys.exit(main())
