"""A static copy of a program is used where it is quicker, and changes no verdict."""

import re
import uuid

import pytest
from msgspec.structs import replace

from judge.core.execution import static_copies
from judge.core.execution.jobs import Compile, Generate, MakeInput
from judge.model import Program, Tool, Verdict
from support import needs

TEMPLATE = """// %s
#include <stdio.h>
#include <stdlib.h>
#include <sys/auxv.h>
#include <time.h>
char last[8];
int main() {
    int is_static = !getauxval(AT_BASE), late = 0;
    scanf("%%d", &late);
    fputs(is_static ? "static" : "plain", stderr);
    %s;
}
"""
OK = 'puts("ok")'


@pytest.fixture
def earn_copy(arena, monkeypatch):
    """Has a new program pass enough tests. Returns a function that judges it on a later one."""
    if "static-link" not in arena.engine.machine.shortcuts:
        pytest.skip("JUDGE_NO_SHORTCUTS has turned static copies off")
    monkeypatch.setattr(static_copies, "PASSES_TO_EARN_A_COPY", 2)
    monkeypatch.setattr("judge.core.execution.worker._MAX_STATIC_MS", 300)

    def earn(body, language="c"):
        source = TEMPLATE % (uuid.uuid4(), body)

        def judge(input=b"1", **limits):
            outcome = arena.judge(language, source, input=input, **limits)
            return outcome.verdict, outcome.stderr

        assert [judge(b"0") for _ in range(2)] == [(Verdict.AC, "plain")] * 2
        return judge

    return earn


@pytest.mark.parametrize(
    ("language", "body"),
    [
        ("cpp", 'try { throw "ok"; } catch (const char *word) { puts(word); }'),
        ("c", 'puts((long)last >> 32 ? "ok" : "a small address")'),
        ("c", f"for (volatile int i = -16; i < 0; i++) ((volatile char *)last)[i] = 0; {OK}"),
    ],
)
def test_a_program_that_keeps_passing_gets_a_copy(earn_copy, language, body):
    assert earn_copy(body, language)() == (Verdict.AC, "static")


@pytest.mark.parametrize(
    "body",
    [
        'puts(late && is_static ? "no" : "ok")',
        f"if (late && is_static) abort(); {OK}",
        f"while (late && is_static) clock(); {OK}",
        f"while (late && clock() < CLOCKS_PER_SEC / 2); {OK}",
    ],
)
def test_a_copy_that_fails_or_is_slow_does_not_count_and_is_retired(earn_copy, body):
    judge = earn_copy(body)
    assert [judge(), judge(b"0")] == [(Verdict.AC, "plain")] * 2


def test_a_copy_that_cannot_repeat_a_pass_is_never_used(earn_copy):
    judge = earn_copy('puts(is_static == late ? "ok" : "no")')
    assert judge() == (Verdict.WA, "plain")


def test_a_write_far_past_an_array_still_crashes(earn_copy):
    judge = earn_copy(f"((volatile char *)last)[late * 9000] = 1; {OK}")
    assert judge() == (Verdict.RE, "plain")


def test_the_program_itself_decides_near_the_memory_limit(earn_copy):
    fill = "for (int at = 0; at < late * 28 << 20; at += 4096) all[at] = 1"
    judge = earn_copy(f"static volatile char all[28 << 20]; {fill}; {OK}")
    assert judge(memory_mib=32) == (Verdict.AC, "plain")


def test_a_generator_gives_the_same_bytes_however_often_it_has_run(arena, earn_copy):
    source = TEMPLATE % (uuid.uuid4(), 'printf("%d", is_static)')
    generator = Tool("testlib", arena.program("c", source), 5000)
    made = {arena.runner.run(MakeInput(generator, ())).input for _ in range(5)}
    saved = arena.store.read(arena.runner.run(Generate(generator, ())).file)
    assert made == {saved} == {b"0\n"}


@pytest.mark.parametrize(
    "source",
    [
        "int missing(); int unused() { return missing(); } int main() {}",
        "int __libc_setup_tls(); int main() { __libc_setup_tls(); }",
        "char *gets(); int main() { char line[9]; gets(line); return 1 / 0; }",
        "int main() { nonsense; }",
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
    language = replace(needs.language("c"), flags="-Wl,--defsym=main=start")
    build = arena.build(language, "int start() { return 0; }")
    assert not build.error and not build.objects
