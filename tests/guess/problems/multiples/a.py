# The multiple at l itself is lost.
left, right, k = map(int, input().split())
print(right // k - left // k)
