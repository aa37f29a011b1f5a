"""Makes mutants: copies of a program with one small fault each."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec.structs import replace

from judge.languages.edits import list_edits
from judge.model import Program
from judge.store import Store


class Mutant(NamedTuple):
    name: str
    """This is the solution's name and the number of the edited line."""
    diff: str
    program: Program


def list_mutants(store: Store, name: str, program: Program) -> Iterator[Mutant]:
    source = read_own_source(store, program)
    for edit in list_edits(program.language.base_id, source):
        line = source.count("\n", 0, edit.start) + 1
        edited = with_own_source(store, program, edit.apply(source))
        yield Mutant(f"{name}:{line}", edit.diff(source), edited)


def read_own_source(store: Store, program: Program) -> str:
    """Returns the author's main file. The entry may be the jury's grader."""
    return store.read(dict(program.files)[program.submitted or program.entry]).decode()


def with_own_source(store: Store, program: Program, source: str) -> Program:
    files = dict(program.files) | {program.submitted or program.entry: store.add(source.encode())}
    return replace(program, files=tuple(files.items()))
