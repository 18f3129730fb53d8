CLOSER = {"(": ")", "[": "]", "{": "}"}

owed = []
for position, bracket in enumerate(input(), 1):
    if bracket in CLOSER:
        owed.append(CLOSER[bracket])
    elif owed and owed[-1] == bracket:
        owed.pop()
    else:
        print("error", position)
        break
else:
    print("".join(reversed(owed)) or "done")
