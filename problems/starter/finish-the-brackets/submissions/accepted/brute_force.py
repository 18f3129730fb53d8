"""Rubs out neighbouring pairs from each beginning of the text, and looks at what is left."""

text = input()
for length in range(1, len(text) + 1):
    left = text[:length]
    while "()" in left or "[]" in left or "{}" in left:
        left = left.replace("()", "").replace("[]", "").replace("{}", "")
    if set(left) & set(")]}"):
        print("error", length)
        break
else:
    print(left[::-1].translate(str.maketrans("([{", ")]}")) or "done")
