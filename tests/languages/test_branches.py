"""Probes count a program's conditions, and constants are read from its source."""

import subprocess
import sys

import pytest

from judge.languages.branches import COUNTS_FILE, make_probe
from judge.languages.constants import find_constants, find_phrases, find_quoted_words
from judge.languages.table import Languages
from judge.model import Program
from judge.store import Store
from support import needs

PYTHON = """for x in range(5):
    if x > 2 and x % 2:  # if this
        print("if", x)
while True: break
"""
C = """#include <stdio.h>
int main(void) {
    for (int x = 0; x < 5; x++)
        if (x > 2 && x % 2) printf("if %d\\n", x); /* if (this) */
}
"""


@pytest.mark.parametrize(
    ("language_id", "name", "source", "expected"),
    [
        ("python", "a.py", PYTHON, {"x > 2": (2, 3), "x % 2": (1, 1)}),
        ("c", "a.c", C, {"x < 5": (5, 1), "x > 2": (2, 3), "x % 2": (1, 1)}),
    ],
)
def test_a_probe_prints_the_same_and_counts_each_part(
    tmp_path, language_id, name, source, expected
):
    store = Store(tmp_path / "store")
    language = Languages(store, tmp_path)[language_id]
    probe = make_probe(store, name, Program(language, ((name, store.add(source.encode())),), name))
    for file, digest in probe.program.files:
        (tmp_path / file).write_bytes(store.read(digest))
    command = [sys.executable, name]
    if language_id == "c":
        needs.language("c")
        subprocess.run(["gcc", *dict(probe.program.files)], cwd=tmp_path, check=True)
        command = ["./a.out"]
    assert subprocess.check_output(command, cwd=tmp_path) == b"if 3\n"
    counts = probe.parse_counts((tmp_path / COUNTS_FILE).read_bytes())
    pairs = zip(counts[::2], counts[1::2], strict=True)
    assert dict(zip((one.text for one in probe.conditions), pairs, strict=True)) == expected


def test_constants_are_worked_out_and_comments_and_strings_have_none():
    source = 'const long M = 1e9 + 7, P = (1LL << 61) - 1, N = 200\'000; // 5\nputs("No 6");'
    assert find_constants(source, "cpp") == {10**9 + 7, 2**61 - 1, 200_000}
    assert find_constants("M = 10**9 + 9", "python") == {10**9 + 9}
    assert find_quoted_words(source, "cpp") == {"no"}
    looks = "f(s == 'pea soup', s[0] == 'a' and s[1] == 'e', '%d')"
    assert find_phrases(looks, "python") == {"pea soup", "ae"}
