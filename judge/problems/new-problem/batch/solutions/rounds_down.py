# Wrong: loses 1 when n is odd.
n = int(input())
print(n // 2, n // 2)
