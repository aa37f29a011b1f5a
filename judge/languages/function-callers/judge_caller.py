"""Calls the student's function with the arguments on standard input, and prints its value as JSON.

With no input, it only loads the file, and prints what went wrong in that. It runs inside the
sandbox, under CPython or PyPy 3.9. judge/core/execution/tasks/functions.py reads what it leaves.
"""

import __future__

import ast
import builtins
import json
import os
import sys
import traceback
from binascii import crc32
from collections.abc import Iterator
from contextlib import suppress
from importlib.machinery import FileFinder, SourceFileLoader
from importlib.util import decode_source
from types import CodeType, ModuleType
from typing import Any, NoReturn

from judge_choose import choose_statements, find_bound_names  # type: ignore[import-not-found]

OWN_FOLDER = os.path.dirname(os.path.realpath(__file__))
CRASHED, NO_FUNCTION, NOT_JSON, NOT_LOADED = 1, 86, 87, 88
FILE, KEY_TYPES_FILE = "solution.py", "judge-key-types"


class Caller:
    def __init__(self, name: str) -> None:
        self._name = name
        self._input = sys.stdin.buffer.read()
        self._result = os.dup(1)
        nothing = os.open(os.devnull, os.O_RDWR)
        os.dup2(nothing, 0)
        os.dup2(nothing, 1)
        with open(FILE, "rb") as source:
            self._tree = ast.parse(decode_source(source.read()), FILE)
        self._own_input, self._own_path = builtins.input, sys.path.copy()
        self._own_modules = sys.modules.copy()
        offer_students_modules(OWN_FOLDER)
        self._begin(choose_statements(self._tree, name, as_script=False))

    def _begin(self, statements: list[ast.stmt]) -> None:
        self._chosen, self._statements = statements, iter(statements)
        self._failures: list[tuple[ast.stmt, BaseException]] = []
        self._module = sys.modules["solution"] = ModuleType("solution")
        self._module.__file__ = FILE

    def load_and_call(self, *_: object) -> NoReturn:
        """Runs the rest of the file, whatever its statements raise, and then the test.

        It stands in for `input` meanwhile, so that a loop that asks again and again is left.
        """
        builtins.input = self.load_and_call
        for statement in self._statements:
            try:
                exec(compile_lazily(ast.Module([statement], []), FILE), vars(self._module))
            except BaseException as error:
                self._failures.append((statement, error))
        builtins.input = self._own_input
        if not self._input:
            self._finish(0, "".join(describe_failure(*failure) for failure in self._failures))
        self._call()

    def _call(self) -> NoReturn:
        try:
            if not callable(function := self._find_function()):
                self._finish(NOT_LOADED if self._has_lost_function() else NO_FUNCTION)
            value = function(*json.loads(self._input))
        except BaseException as error:
            # It may work as a script, whose main guard fills what the rest only begins.
            statements = choose_statements(self._tree, self._name, as_script=True)
            if statements != self._chosen:
                self._begin(statements)
                self.load_and_call()
            was_never_set = isinstance(error, NameError) and self._failures
            self._finish(NOT_LOADED if was_never_set else CRASHED, error=error)
        try:
            text = json.dumps(value, allow_nan=False, ensure_ascii=False, default=as_plain_value)
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            print(error, file=sys.stderr)
            self._finish(NOT_JSON)
        if "{" in text and (checksum := sum(map(crc32, list_keys_that_are_not_text(value)))):
            with suppress(OSError), open(os.path.join(OWN_FOLDER, KEY_TYPES_FILE), "w") as file:
                print(checksum, file=file)
        self._finish(0, f"{text}\n")

    def _find_function(self) -> Any:
        """Practice sites teach students to make it a method of a class Solution."""
        names = vars(self._module)
        if hasattr(names.get("Solution"), self._name):
            return getattr(names["Solution"](), self._name)
        return names.get(self._name)

    def _has_lost_function(self) -> bool:
        """Tells whether a statement that failed could have defined it."""
        meant = {self._name, "Solution", "*"}
        return any(
            isinstance(error, SyntaxError) or meant & find_bound_names(statement)
            for statement, error in self._failures
        )

    def _finish(self, status: int, text: str = "", error: Any = None) -> NoReturn:
        sys.path[:] = self._own_path  # printing a traceback imports more
        sys.modules.update(self._own_modules)
        for raised in (*(raised for _, raised in self._failures), error):
            if raised and raised.__traceback__:
                traceback.print_exception(type(raised), raised, raised.__traceback__.tb_next)
        with open(self._result, "w", encoding="utf-8", errors="backslashreplace") as result:
            result.write(text)
        with suppress(Exception):
            sys.stderr.flush()
        os._exit(status)  # a thread or an exit handler of the student's has no say


def compile_lazily(source: Any, path: str) -> CodeType:
    """Annotations are not evaluated, so `List[int]` does no harm without its import."""
    code: CodeType = compile(source, path, "exec", __future__.annotations.compiler_flag)
    return code


class StudentsLoader(SourceFileLoader):
    def get_code(self, fullname: str) -> CodeType:
        return compile_lazily(self.get_data(self.path), self.path)


def offer_students_modules(folder: str) -> None:
    """Lets the student's imports find their own files first, though we have used those names."""
    own = {name.removesuffix(".py") for name in os.listdir(folder) if name.endswith(".py")}
    for name in list(sys.modules):
        if name.partition(".")[0] in own:
            del sys.modules[name]
    sys.path.insert(0, folder)
    sys.path_importer_cache[folder] = FileFinder(folder, (StudentsLoader, [".py"]))


def describe_failure(statement: ast.stmt, error: BaseException) -> str:
    return f"line {statement.lineno}: {type(error).__name__}: {error}".partition("\n")[0] + "\n"


def list_keys_that_are_not_text(value: Any, path: str = "") -> Iterator[bytes]:
    """Yields the path of each. JSON writes the key 1 just as it writes "1"."""
    is_dict = isinstance(value, dict)
    entries = value.items() if is_dict else enumerate(value)
    for key, item in entries:
        if is_dict and not isinstance(key, str):
            yield ascii(f"{path}/{key}").encode()
        if isinstance(item, (dict, list, tuple)):
            yield from list_keys_that_are_not_text(item, f"{path}/{key}")


def as_plain_value(value: Any) -> Any:
    """A Fraction, a Decimal, or what NumPy returns, is as good as the number or list it equals."""
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "as_integer_ratio"):
        numerator, denominator = value.as_integer_ratio()
        return numerator if denominator == 1 else numerator / denominator
    raise TypeError(f"a {type(value).__name__} has no form in JSON")
