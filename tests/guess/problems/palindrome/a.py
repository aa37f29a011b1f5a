# Palindromes of even length are forgotten.
s = input()
best = 0
for middle in range(len(s)):
    arm = 0
    while arm < middle < len(s) - arm - 1 and s[middle - arm - 1] == s[middle + arm + 1]:
        arm += 1
    best = max(best, 2 * arm + 1)
print(best)
