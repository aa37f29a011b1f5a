from itertools import combinations

with open("bcs.in") as f:
    n, k = map(int, f.readline().split())
    size = [sum(f.readline().count("#") for _ in range(n)) for _ in range(k + 1)]

# the two pieces must have as much china as the figure
pairs = [(a, b) for a, b in combinations(range(1, k + 1), 2) if size[a] + size[b] == size[0]]
with open("bcs.out", "w") as f:
    print(*pairs[0], file=f)
