n, m = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]
cost = [0, 0] + [10**18] * (n - 1)
for _ in range(n):
    for a, b, c in roads:
        cost[a], cost[b] = min(cost[a], cost[b] + c), min(cost[b], cost[a] + c)
print(cost[n])
