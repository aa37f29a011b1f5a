n = int(input())
edges = [tuple(map(int, input().split())) for _ in range(n - 1)]
edges += [(v, u) for u, v in edges]


def depth(vertex, parent):
    return max((depth(v, u) + 1 for u, v in edges if u == vertex and v != parent), default=0)


print(max(depth(vertex, 0) for vertex in range(1, n + 1)))
