n, q = map(int, input().split())
a = list(map(int, input().split()))
for _ in range(q):
    left, right = map(int, input().split())
    print(min(a[left - 1 : right]))
