"""generate.py SEED SIZE prints two strings of up to SIZE letters, as JSON."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

longest = min(max(size if size > 10 else size // 2 + 1, 1), 300)
letters = "abc" if size <= 10 else "abcdefgh"
typed = "".join(rng.choice(letters) * rng.choice([1, 1, 2, 3]) for _ in range(longest))
meant = "".join(rng.choices(letters, k=longest))
for text in (typed, meant):
    print(f'"{text[: rng.randint(longest // 2, longest)]}"')
