import re

print(re.sub(r"(.)\1\1+", lambda run: f"{run[1]}{len(run[0])}", input().strip()))
