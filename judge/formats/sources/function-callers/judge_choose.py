"""Chooses which of a student's top-level statements are run before their function is called.

All are, with one exception: a statement that tries the function out, or stands under the main
guard, could be slow or leave something behind. It is run only if it sets something up, which is
to change a name that a function, or a later statement of that kind, reads.
"""

import ast
import builtins
import dis
from collections.abc import Iterator
from types import CodeType

DEFINITIONS = (ast.FunctionDef, ast.ClassDef)
MAIN_GUARDS = ("__name__ == '__main__'", "'__main__' == __name__")
PLACEHOLDERS = ("None", "0", "[]", "{}")


def choose_statements(module: ast.Module, function: str) -> list[ast.stmt]:
    statements = open_main_guards(module.body)
    helpers = {one.name: one for one in statements if isinstance(one, ast.FunctionDef)}
    helpers.pop(function, None)
    needed = {function, "Solution", "setrecursionlimit"}
    needed.update(list_global_reads(compile(module, "", "exec")))
    chosen = []
    for statement, is_guarded in reversed(statements.items()):
        changes = find_changes(statement, helpers)
        if is_trial := tries_out(statement, function):
            changes -= {function, *dir(builtins)}  # `min, max = f(a)` sets nothing up
        if sets_up := not changes.isdisjoint(needed):
            needed.update(node.id for node in walk_level(statement) if isinstance(node, ast.Name))
        if sets_up or not (is_trial or is_guarded):
            chosen.append(statement)
    return chosen[::-1]


def open_main_guards(body: list[ast.stmt]) -> dict[ast.stmt, bool]:
    """Tells of each statement whether it is guarded. None may replace what the rest has set."""
    guards = [
        one for one in body if isinstance(one, ast.If) and ast.unparse(one.test) in MAIN_GUARDS
    ]
    settled = set()
    for statement in set(body).difference(guards):
        if not is_placeholder(statement):
            settled |= find_bound_names(statement)
    statements = {}
    for statement in body:
        if statement not in guards:
            statements[statement] = False
            continue
        assert isinstance(statement, ast.If)
        statements.update(dict.fromkeys(statement.orelse, False))
        for inner in statement.body:
            replaces = isinstance(inner, (ast.Assign, *DEFINITIONS))
            if not replaces or settled.isdisjoint(find_bound_names(inner)):
                statements[inner] = not isinstance(
                    inner, (ast.Import, ast.ImportFrom, *DEFINITIONS)
                )
    return statements


def is_placeholder(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Assign) and ast.unparse(statement.value) in PLACEHOLDERS


def tries_out(statement: ast.stmt, function: str) -> bool:
    """A loop of silent calls does not: it may fill a memo, so that a recursion stays shallow."""
    called = {name_callee(node) for node in walk_level(statement) if isinstance(node, ast.Call)}
    warms_up = isinstance(statement, (ast.For, ast.While)) and "print" not in called
    return function in called and not warms_up


def find_changes(statement: ast.stmt, helpers: dict[str, ast.FunctionDef]) -> set[str]:
    """Returns the names that it sets or changes, itself or through the `helpers` that it calls."""
    changes, pending, followed = find_bound_names(statement), [statement], set()
    while pending:
        for node in walk_level(pending.pop()):
            if isinstance(node, ast.Global):
                changes.update(node.names)
            elif isinstance(node, (ast.Subscript, ast.Attribute)) and type(node.ctx) is ast.Store:
                changes.add(name_root(node))
            elif isinstance(node, ast.Expr) and isinstance(node.value, ast.Call):
                if isinstance(method := node.value.func, ast.Attribute):  # as in table.append(1)
                    changes.update((name_root(method), method.attr))
            elif isinstance(node, ast.Name) and node.id in helpers and node.id not in followed:
                followed.add(node.id)
                pending += helpers[node.id].body
    return changes


def find_bound_names(statement: ast.stmt) -> set[str]:
    names = set()
    for node in walk_level(statement):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
        elif isinstance(node, DEFINITIONS):
            names.add(node.name)
        elif isinstance(node, ast.alias):
            names.add(node.asname or node.name)
    return names


def list_global_reads(code: CodeType) -> Iterator[str]:
    """Yields the global names that the functions and classes read."""
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            for instruction in dis.get_instructions(inner):
                if instruction.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                    yield instruction.argval
            yield from list_global_reads(inner)


def walk_level(statement: ast.stmt) -> Iterator[ast.AST]:
    """Yields the nodes that run when the statement does, so none in a function's body."""
    pending: list[ast.AST] = [statement]
    while pending:
        yield (node := pending.pop())
        if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef)):
            pending += [node.args, *node.decorator_list]
        elif not isinstance(node, ast.Lambda):
            pending += ast.iter_child_nodes(node)


def name_callee(call: ast.Call) -> str:
    return getattr(call.func, "id", "") or getattr(call.func, "attr", "")


def name_root(node: ast.expr) -> str:
    """Returns `a` for `a[0].b`."""
    while isinstance(node, (ast.Subscript, ast.Attribute)):
        node = node.value
    return getattr(node, "id", "")
