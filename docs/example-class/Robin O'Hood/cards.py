n = int(input())
hands = [list(map(int, input().split())) for _ in range(n)]

# a card that is d seats from home needs d steps
print(n * (n - 1) // 2)
for d in range(1, n):
    for left in range(d, 0, -1):
        print(" ".join([str((p + left) % n + 1) for p in range(n)]))
