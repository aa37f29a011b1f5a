# Too slow but for the small group.
n = int(input())
a = input().split()
print(sum(a[i] == a[j] for j in range(n) for i in range(j)))
