"""Makes a copy of a Python, C or C++ program that counts how often each condition holds and fails.

The source itself is edited, so any compiler will do, and no library's own branches are counted.
"""

import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from judge.languages.lexer import SourceToken, TokenKind, tokenize
from judge.languages.mutants import read_own_source, with_own_source
from judge.model import Program
from judge.store import Store

COUNTS_FILE = "judge.branches"
"""The copy writes this name into it, and then two counts for each condition."""

_MAX_CONDITIONS = 400
_MAX_CONDITION_TOKENS = 300
_OPENING, _CLOSING = set("([{"), set(")]}")
_CONNECTIVES = {"and", "or", "&&", "||"}
_ENDS_IN_PYTHON = {":", "else", "for", "if", "async"}
_LOOSER_THAN_OR = {"=", ":=", "+=", "-=", "*=", "/=", "%=", ">>=", "<<=", ",", "?", "lambda"}
_MUST_COME_FIRST = re.compile(
    r"(?m)^(from __future__ .*|[ \t]*#\s*include\s*<bits/stdc\+\+\.h>.*)\n"
)

_C_COUNTER = """#include <stdio.h>
unsigned long long judge_counts[%(size)d];
__attribute__((destructor)) static void judge_write_counts(void) {
    FILE *file = fopen("%(file)s", "w");
    fputs("%(file)s", file);
    for (int i = 0; i < %(size)d; i++) fprintf(file, " %%llu", judge_counts[i]);
    fclose(file);
}
"""
_PYTHON_COUNTER = """import atexit
counts = [0] * %(size)d
def judge_count(index, value):
    if value:
        counts[index] += 1
        return True
    counts[index + 1] += 1
    return False
@atexit.register
def write_counts():
    with open("%(file)s", "w") as file:
        print("%(file)s", *counts, file=file)
"""


class Condition(NamedTuple):
    line: int
    text: str


class Probe(NamedTuple):
    """The copy of one solution."""

    name: str
    program: Program
    conditions: list[Condition]

    def parse_counts(self, output: bytes) -> tuple[int, ...]:
        """Returns none if the copy ended without writing them."""
        words = output.split()
        is_whole = len(words) == 1 + 2 * len(self.conditions) and all(map(bytes.isdigit, words[1:]))
        return tuple(map(int, words[1:])) if is_whole and words[0] == COUNTS_FILE.encode() else ()


def make_probe(store: Store, name: str, program: Program) -> Probe:
    source, is_c = read_own_source(store, program), program.language.base_id in ("c", "cpp")
    ignored = (TokenKind.COMMENT, TokenKind.NEWLINE)
    tokens = [one for one in tokenize(source, program.language.base_id) if one.kind not in ignored]
    parts = [part for whole in _find_conditions(tokens, is_c) for part in _split(whole)]
    spans = [(part[0].start, part[-1].end) for part in parts[:_MAX_CONDITIONS]]
    first_lines = [found.end() for found in _MUST_COME_FIRST.finditer(source)]
    heading = "extern unsigned long long judge_counts[];" if is_c else "from judge_counter import *"
    insertions = [(max(first_lines, default=0), f"{heading}\n")]
    for number, (start, end) in enumerate(spans):
        if is_c:
            counting = (
                f"? (judge_counts[{2 * number}]++, 1) : (judge_counts[{2 * number + 1}]++, 0)"
            )
            insertions += [(start, " (("), (end, f") {counting}) ")]
        else:
            insertions += [(start, f" judge_count({2 * number}, "), (end, ") ")]
    edited = source
    for position, text in sorted(insertions, key=lambda insertion: -insertion[0]):
        edited = edited[:position] + text + edited[position:]
    counter = (_C_COUNTER if is_c else _PYTHON_COUNTER) % {
        "size": 2 * len(spans),
        "file": COUNTS_FILE,
    }
    entry = Path(program.entry)
    counter_name = entry.with_name(f"judge_counter{entry.suffix if is_c else '.py'}").as_posix()
    copy = with_own_source(store, program, edited)
    conditions = [
        Condition(source.count("\n", 0, start) + 1, " ".join(source[start:end].split()))
        for start, end in spans
    ]
    files = (*copy.files, (counter_name, store.add(counter.encode())))
    return Probe(name, replace(copy, files=files), conditions)


def _find_conditions(tokens: list[SourceToken], is_c: bool) -> Iterator[list[SourceToken]]:
    for index, token in enumerate(tokens[:-2]):
        if token.text not in ("if", "elif", "while", "for"):
            continue
        rest = tokens[index + 1 : index + _MAX_CONDITION_TOKENS]
        if not is_c:
            if token.text != "for":
                yield from _cut_at(rest, _ENDS_IN_PYTHON)[:1]
        elif rest[0].text == "(" and tokens[index - 1].text != "#":
            clauses = _cut_at(rest[1:], {";"})
            if len(clauses) == (3 if token.text == "for" else 1):
                yield clauses[len(clauses) // 2]


def _split(condition: list[SourceToken]) -> list[list[SourceToken]]:
    """Returns the parts between `and` and `or`, but for constants. An assignment has none."""
    closed = [*condition, SourceToken(TokenKind.SIGN, ")", 0, 0)]
    if len(_cut_at(closed, _LOOSER_THAN_OR)) > 1:
        return []
    parts = filter(None, _cut_at(closed, _CONNECTIVES))
    return [
        part for part in parts if len(part) > 1 or part[0].text.lower() not in ("true", "1", "0")
    ]


def _cut_at(tokens: list[SourceToken], separators: set[str]) -> list[list[SourceToken]]:
    """Returns the pieces that a separator or a closing bracket ends, at the outermost level."""
    pieces, start, depth = [], 0, 0
    for index, token in enumerate(tokens):
        depth += (token.text in _OPENING) - (token.text in _CLOSING)
        if depth < 0 or (depth == 0 and token.text in separators):
            pieces.append(tokens[start:index])
            start = index + 1
        if depth < 0:
            break
    return pieces
