"""A program does the same whichever way it is linked."""

import re

import pytest
from msgspec.structs import replace

from judge.core.execution.compilers import linking
from judge.core.execution.jobs import Compile
from judge.model import Program, Verdict
from support import needs

STDIO = "#include <stdio.h>\n"
STATIC = {
    "streams": (
        "cpp",
        '#include <iostream>\nint main() { try { throw "ok"; } catch (const char *s) { std::cout << s; } }',
    ),
    "a small overflow": (
        "c",
        STDIO + 'char a[8]; int main() { for (volatile int i = -16; i < 3000; i++) ((volatile char *)a)[i] = -1; puts("ok"); }',
    ),
    "large addresses": ("c", STDIO + 'int a; int main() { puts((long)&a >> 32 ? "ok" : "no"); }'),
}  # fmt: skip
SHARED = {
    **{
        f"its own {name}": ("c", f'int puts(); int {name}[9] = {{1}}; int main() {{ puts("ok"); }}')
        for name in ("y1", "write", "index", "_IO_file_jumps")
    },
    "a function that libc has too": (
        "c",
        'int printf(); long strlen() { return 0; } int main() { char *volatile s = "k"; printf("o%s", s); }',
    ),
    "a locale": (
        "c",
        STDIO + '#include <locale.h>\nint main() { puts(setlocale(LC_ALL, "C") ? "ok" : "no"); }',
    ),
    "a user's name": ("c", STDIO + '#include <pwd.h>\nint main(int n) { if (n > 1) getpwnam(""); puts("ok"); }'),
    "a library": ("c", STDIO + '#include <dlfcn.h>\nint main() { puts(dlsym(0, "puts") ? "ok" : "no"); }'),
    "a thread": (
        "c",
        STDIO + '#include <pthread.h>\nint main() { pthread_t t; pthread_create(&t, 0, (void *)puts, "ok"); pthread_join(t, 0); }',
    ),
}  # fmt: skip


@pytest.fixture
def arena(arena_at):
    return arena_at("namespaces")


def is_static(arena, language, source):
    ((_, digest),) = arena.build(language, source).files
    return b"libc.so.6\0" not in arena.store.read(digest)[:8192]


@pytest.mark.parametrize("name", STATIC | SHARED)
def test_a_program_is_linked_statically_only_where_that_changes_nothing(arena, name):
    language, source = (STATIC | SHARED)[name]
    outcome = arena.judge(language, source)
    assert outcome.verdict == Verdict.AC, arena.said(outcome)
    assert is_static(arena, language, source) == (name in STATIC)
    assert "statically" not in arena.build(language, source).log


def test_a_write_far_past_an_array_still_crashes(arena):
    source = "char a[8]; int main() { volatile int i = 9000; ((volatile char *)a)[i] = 1; }"
    assert is_static(arena, "c", source)
    assert arena.judge("c", source).verdict == Verdict.RE


@pytest.mark.parametrize(
    "source",
    [
        "int missing(); int unused() { return missing(); } int main() {}",
        "int __libc_setup_tls(); int main() { __libc_setup_tls(); }",
        "char *gets(); int main() { char line[9]; gets(line); return 1 / 0; }",
        "int main() { nonsense; }",
        r'asm(".section .odd,\"\",@11; .byte 1; .text"); int main() { return 1 / 0; }',
    ],
)
def test_the_compiler_says_the_same_as_without_the_shortcut(arena, monkeypatch, source):
    def describe():
        build = arena.build("c", source)
        return build.error, re.sub(r"\S+\.o\b", "OBJECT", build.log)

    with_shortcut = describe()
    monkeypatch.setattr(arena.engine.machine, "shortcuts", [])
    assert with_shortcut == describe()
    assert with_shortcut[1]


@pytest.mark.parametrize("names", [[".c"], ["@a.c"], ["-a.c"], ["a b.c"], ["a.c", "more/a.c"]])
def test_a_source_may_have_any_name(arena, names):
    texts = b"int main() {}", b"int other;"
    files = tuple(zip(names, map(arena.store.add, texts), strict=False))
    build = arena.runner.run(Compile(Program(needs.language("c"), files, names[0])))
    assert not build.error, build.log


def test_flags_for_the_linker_are_followed(arena):
    language = replace(needs.language("c"), flags="-Wl,-z,now")
    assert not is_static(arena, language, "int main() {}")


def test_a_toolchain_without_static_libraries_links_the_plain_way(tmp_path):
    (compiler := tmp_path / "gcc").write_text(f"#!/bin/sh\necho libraries: ={tmp_path}/")
    compiler.chmod(0o755)
    assert linking._read_libraries(str(compiler), "") is None
