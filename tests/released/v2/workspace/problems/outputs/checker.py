from checkers import Reader, checker


@checker
def check(inp: Reader, out: Reader, ans: Reader) -> int:
    loads = {1: 0, 2: 0}
    for weight in inp.ints(inp.int()):
        loads[out.int(1, 2, "the truck")] += weight
    return max(loads.values())
