n, q = map(int, input().split())
counters = [0] * (n + 1)
for _ in range(q):
    kind, a, b = map(int, input().split())
    if kind == 1:
        counters[a] = b
    else:
        print(max(counters[a : b + 1]))
