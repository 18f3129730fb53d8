from itertools import groupby

result = ""
for letter, run in groupby(input().strip()):
    count = len(list(run))
    result += letter + str(count) if count > 1 else letter
print(result)
