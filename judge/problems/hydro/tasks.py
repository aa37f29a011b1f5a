"""Reads what kind of task a Hydro problem is, with its checker or interactor."""

import re
from pathlib import Path

from judge.errors import UsageError
from judge.files.reading import MAX_TEST_BYTES, find, read_bytes
from judge.files.values import read_file_name
from judge.files.yamltree import Fields, Node
from judge.model import (
    ANSWER_FILE,
    INPUT_FILE,
    OUTPUT_FILE,
    Batch,
    Comparison,
    FileIO,
    Files,
    Interactive,
    Protocol,
    Task,
    Tool,
)
from judge.problems.package import TOOL_MS, Package

_COMPARISONS = {"default": "hydro", "strict": "hydro_strict"}
_PROTOCOLS: dict[str, tuple[Protocol, tuple[str, ...]]] = {
    "testlib": ("hydro", ()),
    "hustoj": ("status", (INPUT_FILE, ANSWER_FILE, OUTPUT_FILE)),
    "qduoj": ("status", (INPUT_FILE, OUTPUT_FILE)),
    "lemon": ("lemon", ()),
    "syzoj": ("syzoj", ()),
    "kattis": ("icpc", ()),
}
_BEYOND_US = re.compile(rb"""HYDRO_[A-Z_]+|user_code|["']code["']|["'](status|score)\([%0-9]""")
"""By these a checker reads the contestant's source or time, or overrides its own verdict."""


def read_task(package: Package, data: Path, config: Fields) -> Task:
    kind = config.read_string("type", "default").lower()
    if kind not in ("default", "interactive"):
        raise package.refuse(f"Hydro's problem type {kind}", config["type"].place)
    for key, what in (("multi_pass", "several passes"), ("redirect", "another problem's tests")):
        if key in config and config[key].value not in ("0", "1", ""):
            raise package.refuse(f"judging by {what} ({key})", config[key].place)
    io = FileIO(files=_read_solutions_files(package, data, config))
    if kind == "interactive":
        if "interactor" not in config:
            config["type"].fail("an interactive problem needs an interactor")
        return Interactive(_load_tool(package, data, config, "interactor", "testlib"), io=io)
    if name := read_file_name(config.get("filename")):
        io = FileIO(f"{name}.in", f"{name}.out", files=io.files)
    return Batch(_read_checker(package, data, config), io)


def _read_checker(package: Package, data: Path, config: Fields) -> Tool | Comparison:
    kind = config.read_choice("checker_type", (*_COMPARISONS, *_PROTOCOLS), "default")
    if kind in _COMPARISONS:
        if "checker" in config:
            package.notes.append(f"checker_type is {kind}, so the checker is not used")
        return Comparison(_COMPARISONS[kind])
    if "checker" not in config:
        config["checker_type"].fail(f"checker_type is {kind}, and no checker is named")
    return _load_tool(package, data, config, "checker", kind)


def _load_tool(package: Package, data: Path, config: Fields, role: str, kind: str) -> Tool:
    node = config[role]
    if isinstance(node.value, dict):
        node = package.read_section(node, role, ["file"], ["lang"]).get("file", node)
    path = _find_source(package, data, node)
    program = package.read_tool(path, _list_files(package, data, config, "judge_extra_files"))
    source = package.programs.store.read(dict(program.files)[program.entry])
    if kind == "kattis" and b"score.txt" in source:  # Hydro reads it only after a rejection
        raise package.refuse("a Kattis checker that writes score.txt", path)
    if found := _BEYOND_US.search(source):
        raise package.refuse(f"a {role} that uses Hydro's {found[0].decode()}", path)
    protocol, args = _PROTOCOLS[kind]
    return Tool(protocol, program, TOOL_MS, args, worth=None)


def _find_source(package: Package, data: Path, node: Node) -> Path:
    """A name with no extension is that of one of testlib's own checkers, which Hydro supplies."""
    if "." in (name := node.text("the program")):
        return package.find_file(data, node)
    if path := find(data, f"{name}.cpp"):
        return path
    raise UsageError(
        f"this needs testlib's checker {name}, which Hydro would supply",
        node.place,
        f"get checkers/{name}.cpp and testlib.h from github.com/MikeMirzayanov/testlib, "
        f"and put them in {data}",
    )


def _read_solutions_files(package: Package, data: Path, config: Fields) -> Files:
    """Only files for a solution to open are supported. Any other may change how it is built."""
    paths = _list_files(package, data, config, "user_extra_files")
    for path in paths:
        if path.suffix in (".sh", ".h", ".hpp") or package.programs.languages.of_file(path.name):
            what = f"building a solution with {path.name} (user_extra_files)"
            raise package.refuse(what, config["user_extra_files"].place)
    store = package.programs.store
    return tuple((path.name, store.add(read_bytes(path, MAX_TEST_BYTES))) for path in paths)


def _list_files(package: Package, data: Path, config: Fields, key: str) -> list[Path]:
    return [package.find_file(data, node) for node in config.read_items(key)]
