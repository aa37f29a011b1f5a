from checkers import checker


@checker
def check(inp, out, ans):
    found, due = out.int(), ans.int()
    if abs(found - due) > 3:
        out.reject(f"expected {due}")
    return 1 if found == due else 0.5
