import sys

n, seed = map(int, sys.argv[1:])
print(n)
print(*(seed // 10**i % 10 for i in range(n)))
