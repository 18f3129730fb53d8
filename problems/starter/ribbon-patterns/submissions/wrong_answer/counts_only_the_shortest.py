"""Counts at most one pattern for each piece."""

ribbon = input()

border = [0] * len(ribbon)
total = 0
for i in range(1, len(ribbon)):
    matched = border[i - 1]
    while matched > 0 and ribbon[i] != ribbon[matched]:
        matched = border[matched - 1]
    if ribbon[i] == ribbon[matched]:
        matched += 1
    border[i] = matched

    length = i + 1
    period = length - matched
    total += length >= 2 * period
print(total)
