a, b = map(int, input("Enter two numbers: ").split())
print(a + b)
