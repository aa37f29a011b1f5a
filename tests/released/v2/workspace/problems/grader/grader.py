import solution

input()
print(solution.median(list(map(int, input().split()))))
