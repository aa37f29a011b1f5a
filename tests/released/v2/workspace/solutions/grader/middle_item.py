# Wrong: it does not sort.
def median(a: list[int]) -> int:
    return a[len(a) // 2]
