from itertools import combinations

with open("input.txt") as f:
    n, k = map(int, f.readline().split())
    rows = f.read().split()


def cells(g):
    return {(r, c) for r in range(n) for c in range(n) if rows[g * n + r][c] == "#"}


def moves(g):
    piece = cells(g)
    shifts = range(-n, n)
    moved = [{(r + y, c + x) for r, c in piece} for y in shifts for x in shifts]
    return [m for m in moved if m <= figure]


figure = cells(0)
places = [moves(g) for g in range(k + 1)]
for a, b in combinations(range(1, k + 1), 2):
    if any(figure - m in places[b] for m in places[a]):
        with open("bcs.out", "w") as f:
            print(a, b, file=f)
