word = input().strip()

result = ""
for letter in dict.fromkeys(word):
    count = word.count(letter)
    result += letter + str(count) if count >= 3 else letter * count
print(result)
