n = int(input())
results = input().strip()

# A stretch breaks even when the lead (wins minus losses so far) is the same before it and after it.
times_seen = {0: 1}
lead = stretches = 0
for result in results:
    if result == "W":
        lead += 1
    elif result == "L":
        lead -= 1
    earlier = times_seen.get(lead, 0)
    stretches += earlier
    times_seen[lead] = earlier + 1
print(stretches)
