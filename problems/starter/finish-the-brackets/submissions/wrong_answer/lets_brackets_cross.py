"""Closes any open bracket of the same kind, not only the latest."""

CLOSER = {"(": ")", "[": "]", "{": "}"}

owed = []
for position, bracket in enumerate(input(), 1):
    if bracket in CLOSER:
        owed.append(CLOSER[bracket])
    elif bracket in owed:
        del owed[len(owed) - 1 - owed[::-1].index(bracket)]
    else:
        print("error", position)
        break
else:
    print("".join(reversed(owed)) or "done")
