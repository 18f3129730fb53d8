"""Drops the whole match at a mismatch, and does not try a shorter border."""

ribbon = input()

border = [0] * len(ribbon)
total = 0
for i in range(1, len(ribbon)):
    matched = border[i - 1]
    if ribbon[i] != ribbon[matched]:
        matched = 0
    if ribbon[i] == ribbon[matched]:
        matched += 1
    border[i] = matched

    length = i + 1
    period = length - matched
    total += length // (2 * period)
print(total)
