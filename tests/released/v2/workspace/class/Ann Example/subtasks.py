# Right only where every value is 0 or 1.
n = int(input())
zeros = input().split().count("0")
print(sum(count * (count - 1) // 2 for count in (zeros, n - zeros)))
