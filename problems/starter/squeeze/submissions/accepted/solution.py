word = input().strip()

pieces = []
start = 0
while start < len(word):
    end = start
    while end < len(word) and word[end] == word[start]:
        end += 1
    length = end - start
    if length >= 3:
        pieces.append(word[start] + str(length))
    else:
        pieces.append(word[start:end])
    start = end
print("".join(pieces))
