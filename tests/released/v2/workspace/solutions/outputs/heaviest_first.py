# Good, but not always the best: a contestant can beat it.
n = int(input())
weights = list(map(int, input().split()))
loads, trucks = [0, 0], [0] * n
for crate in sorted(range(n), key=lambda crate: -weights[crate]):
    lighter = loads.index(min(loads))
    loads[lighter] += weights[crate]
    trucks[crate] = lighter + 1
print(*trucks)
