def median(a: list[int]) -> int:
    return sorted(a)[len(a) // 2]
