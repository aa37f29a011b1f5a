left, right, k = map(int, input().split())
print(sum(number % k == 0 for number in range(left, right + 1)))
