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


def choose_statements(module: ast.Module, function: str, as_script: bool) -> list[ast.stmt]:
    """Unless it runs `as_script`, the guard changes the file's own names only by a helper."""
    statements = open_main_guards(module.body)
    if not any(is_guarded or tries_out(one, function) for one, is_guarded in statements.items()):
        return list(statements)
    helpers = {one.name: one for one in statements if isinstance(one, ast.FunctionDef)}
    helpers.pop(function, None)
    unguarded = (one for one, is_guarded in statements.items() if not is_guarded)
    settled = {name for one in unguarded for name in find_bound_names(one)}
    needed = {function, "Solution", "setrecursionlimit"}
    needed.update(list_global_reads(compile(module, "", "exec")))
    chosen: list[ast.stmt] = []
    for statement, is_guarded in reversed(statements.items()):
        if is_guarded and isinstance(statement, (ast.Import, ast.ImportFrom, *DEFINITIONS)):
            if getattr(statement, "name", "") not in settled:
                chosen.append(statement)
            continue
        is_optional = is_guarded or tries_out(statement, function)
        spared = settled if is_guarded and not as_script else set()
        changes = (find_bound_names(statement) | find_changes(statement)) - spared
        for helper in list_reached(statement, helpers):
            is_trial = any(tries_out(one, function) for one in helper.body)
            for inner in helper.body:
                changes |= find_changes(inner) - spared if is_trial else find_changes(inner)
        if is_optional:
            changes -= {function, *dir(builtins)}  # `sum = 0` sets nothing up
        if sets_up := not changes.isdisjoint(needed):
            needed.update(node.id for node in walk_level(statement) if isinstance(node, ast.Name))
        if sets_up or not is_optional:
            chosen.append(statement)
    return chosen[::-1]


def open_main_guards(body: list[ast.stmt]) -> dict[ast.stmt, bool]:
    """Tells of each statement whether it is guarded."""
    statements = {}
    for statement in body:
        if isinstance(statement, ast.If) and ast.unparse(statement.test) in MAIN_GUARDS:
            statements.update(dict.fromkeys(statement.orelse, False))
            statements.update(dict.fromkeys(statement.body, True))
        else:
            statements[statement] = False
    return statements


def tries_out(statement: ast.stmt, function: str) -> bool:
    """A loop of silent calls does not: it may fill a memo, so that a recursion stays shallow."""
    called = {name_callee(node) for node in walk_level(statement) if isinstance(node, ast.Call)}
    warms_up = isinstance(statement, (ast.For, ast.While)) and "print" not in called
    return function in called and not warms_up


def list_reached(statement: ast.stmt, helpers: dict[str, ast.FunctionDef]) -> list[ast.FunctionDef]:
    """Returns the helpers that it uses, itself or through others."""
    reached, pending = {}, [statement]
    while pending:
        for node in walk_level(pending.pop()):
            if isinstance(node, ast.Name) and node.id in helpers and node.id not in reached:
                reached[node.id] = helpers[node.id]
                pending += helpers[node.id].body
    return list(reached.values())


def find_changes(statement: ast.stmt) -> set[str]:
    """Returns the names that it declares global, or whose objects it changes."""
    changes = set()
    for node in walk_level(statement):
        if isinstance(node, ast.Global):
            changes.update(node.names)
        elif isinstance(node, (ast.Subscript, ast.Attribute)) and isinstance(node.ctx, ast.Store):
            changes.add(name_root(node))
        elif isinstance(node, ast.Expr) and isinstance(call := node.value, ast.Call):
            method = call.func if isinstance(call.func, ast.Attribute) else None
            if method:  # as in table.append(1)
                changes.update((name_root(method), method.attr))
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
