n = int(input())
p = [int(item) - 1 for item in input().split()]
swaps = 0
for place in range(n):
    other = p.index(place)
    swaps += other != place
    p[place], p[other] = p[other], p[place]
print(swaps)
