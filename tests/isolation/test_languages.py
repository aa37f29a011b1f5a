import os
import subprocess
import sys

import pytest
from msgspec.structs import replace

from judge.core.execution.jobs import Build, Compile
from judge.languages import probing
from support import needs
from support.wall_limit import shorten_wall_limit

# Each reads a number, and says `ok` if it is 21 and ONLINE_JUDGE is set where that is the custom.
ECHOES = {
    "c": """#include <math.h>
        #include <stdio.h>
        int main() { int n; scanf("%d", &n); puts(cbrt(n + 6) > 2.9 && ONLINE_JUDGE ? "ok" : "no"); }""",
    "cpp": """#include <cstdio>
        int main() { int *n = new int; scanf("%d", n); puts(*n == 21 && ONLINE_JUDGE ? "ok" : "no"); }""",
    "python": "print('ok' if int(input()) == 21 else 'no')",
    "pypy": "import __pypy__\nprint('ok' if int(input()) == 21 else 'no')",
    "java": """public class Echo { public static void main(String[] a) {
        int n = new java.util.Scanner(System.in).nextInt();
        System.out.println(n == 21 && System.getProperty("ONLINE_JUDGE") != null ? "ok" : "no"); } }""",
    "kotlin": """fun main() = println(if (readln().toInt() == 21 && System.getProperty("ONLINE_JUDGE") != null) "ok" else "no")""",
    "csharp": """class A { static void Main() {
        #if ONLINE_JUDGE
        System.Console.WriteLine(int.Parse(System.Console.ReadLine()) == 21 ? "ok" : "no");
        #endif
        } }""",
    **{
        f"cpp{year}": f"""#include <cstdio>
        int main() {{ puts(__cplusplus > {after}L && __cplusplus <= {until}L ? "ok" : "no"); }}"""
        for year, after, until in ((17, 201402, 201703), (20, 201703, 202002), (23, 202002, 202302))
    },
    "rust": """fn main() { let mut s = String::new(); std::io::stdin().read_line(&mut s).unwrap();
        println!("{}", if s.trim() == "21" && cfg!(ONLINE_JUDGE) { "ok" } else { "no" }); }""",
    "go": 'package main\nimport "fmt"\nfunc main() { var n int; fmt.Scan(&n); if n == 21 { fmt.Println("ok") } }',
    "javascript": "console.log(+require('fs').readFileSync('/dev/stdin', 'utf8') === 21 ? 'ok' : 'no')",
    "pascal": "uses math; var n: longint; begin read(n); {$ifdef ONLINE_JUDGE} if max(n, 0) = 21 then writeln('ok') {$endif} end.",
}  # fmt: skip

STANDARDS = ["cpp17", "cpp20", "cpp23"]
LANGUAGES = [id for id in ECHOES if id not in STANDARDS]

MAIN = 'public static void main(String[] a) { System.out.println("ok"); }'
JAVA_LAYOUTS = {
    "package, cyrillic": f"package com.example.task; public final class Задача {{ {MAIN} }}",
    "not public": f"class Helper {{ static long big = 1L << 40; }} class Zed {{ {MAIN} }}",
    "decoys, two mains": f'/* public class A {{}} */ @SuppressWarnings({{"public class B"}}) class C {{ public class D {{}} public static void main(String[] a) {{}} }} public class E {{ {MAIN} }}',
    "public class has no main": f"public class Data {{}} class Runner {{ {MAIN} }}",
    "nested": f"public class Outer {{ static class Inner {{ {MAIN} }} }}",
}  # fmt: skip


def test_every_shipped_language_is_tried_here():
    # Debian no longer has Python 2.
    assert {language.id for language in needs.languages()} == {*ECHOES, "python2"}


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_right_program_is_accepted(arena, language):
    # A comment that names the level makes it compile anew at each.
    comment = "#" if language in ("python", "pypy") else "//"
    outcome = arena.judge(language, f"{ECHOES[language]}\n{comment} {arena.level}", input=b"21\n")
    assert outcome.verdict == "AC", arena.said(outcome)


@pytest.mark.parametrize("language", ["c", "python", "java"])
def test_each_kind_of_toolchain_works_without_isolation(arena_at, language):
    assert arena_at("none").judge(language, ECHOES[language], input=b"21\n").verdict == "AC"


@pytest.mark.parametrize("language", STANDARDS)
def test_each_standard_of_cpp_can_be_named(one_arena, language):
    outcome = one_arena.judge(language, ECHOES[language])
    assert outcome.verdict == "AC", one_arena.said(outcome)


@pytest.mark.parametrize("language", [*LANGUAGES, "cpp17"])
def test_nonsense_is_a_compile_error_with_the_compilers_words(one_arena, language):
    build = one_arena.build(language, "this is ( not a program")
    assert "the compiler exited with status" in build.error
    assert "main" in build.log


@pytest.mark.slow
@pytest.mark.parametrize("layout", JAVA_LAYOUTS)
def test_javas_main_class_is_found(one_arena, layout):
    outcome = one_arena.judge("java", JAVA_LAYOUTS[layout])
    assert outcome.verdict == "AC", one_arena.said(outcome)


def test_java_without_a_main_method_is_a_compile_error(one_arena):
    assert (
        one_arena.build("java", "public class A { int main; }").error
        == "no class has a main method"
    )


def test_a_java_class_too_long_for_a_file_name_is_a_compile_error(one_arena):
    assert "status 1" in one_arena.build("java", f"public class {'A' * 300} {{}}").error


def test_a_compiler_that_runs_for_ever_is_stopped(one_arena):
    doubling = "".join(f"#define A{i + 1} A{i} A{i}\n" for i in range(60))
    cpp = replace(needs.language("cpp"), compile_seconds=1)
    source = f"#define A0\n{doubling}A60\n"
    build = one_arena.build(cpp, source)
    assert build.error == "the compiler passed its time limit of 1 s"
    key = one_arena.engine.machine.key(Compile(one_arena.program(cpp, source)))
    assert one_arena.store.recall(key, Build) is None  # a quiet machine might have managed


def test_a_compiler_that_eats_memory_is_stopped(arena):
    cpp = replace(needs.language("cpp"), compile_memory_mib=80)
    build = arena.build(cpp, f'// {arena.level}\n#include "/dev/zero"\n')
    assert build.error == "the compiler passed its memory limit of 80 MiB"


def test_a_compiler_that_writes_too_much_is_told_so(arena):
    build = arena.build("c", f"// {arena.level}\nchar a[300 << 20] = {{1}}; int main() {{}}")
    assert build.error == "the compiler passed its limit of 256 MiB on the output's size"


def install(project, name, script):
    project.write({f"../tools/bin/{name}": f"#!/bin/sh\n{script}\n"})
    (project.folder / f"../tools/bin/{name}").chmod(0o755)
    return f"{(project.folder / '../tools/bin').resolve()}:{os.environ['PATH']}"


def test_a_broken_compiler_is_a_judge_error_and_is_not_stored(project, level, monkeypatch):
    needs.language("c")
    project.problem(solutions={"four.c": 'int puts(const char *); int main() { puts("4"); }'})
    with monkeypatch.context() as patch:
        patch.setenv("PATH", install(project, "gcc", "echo cannot execute cc1 >&2; exit 1"))
        broken = project.run("--isolation", level)
    assert (broken.code, broken.only["verdict"], broken.only["score"]) == (3, "JE", None)
    assert "the C toolchain is broken" in broken.only["message"]
    assert project.run("--isolation", level).only["verdict"] == "WA"


def test_a_compiler_that_hangs_is_a_judge_error(project, monkeypatch):
    shorten_wall_limit(monkeypatch, 1000, 100)
    monkeypatch.setenv("PATH", install(project, "toy", "sleep 30"))
    toy = "toy: {extensions: [.toy], compile: toy, run: toy, compile_seconds: 1}"
    project.write({"languages.yaml": toy})
    project.problem(solutions={"a.toy": ""})
    assert project.run().only["verdict"] == "JE"


def test_a_toolchain_that_never_answers_is_given_up(project, monkeypatch):
    monkeypatch.setattr(probing, "PROBE_SECONDS", 0.2)
    monkeypatch.setenv("PATH", install(project, "rustc", "sleep 30"))
    project.problem(solutions={"a.rs": "fn main() {}"})
    ran = project.run()
    assert (ran.code, ran.only["verdict"]) == (3, "JE")
    assert "--print sysroot gave no answer within 0.2 s" in ran.only["message"]


def test_a_broken_runtime_is_a_judge_error(project, level, monkeypatch):
    monkeypatch.setenv("PATH", install(project, "toy", "exit 9"))
    project.write(
        {"languages.yaml": "toy: {extensions: [.toy], run: 'toy {entry}', hello: say hello}"}
    )
    project.problem(solutions={"a.toy": "say 4"})
    assert project.run("--isolation", level).only["verdict"] == "JE"


def test_a_workspace_adds_a_language_and_changes_flags(project, level):
    needs.language("c")
    project.write(
        {
            "languages.yaml": """
                shell: {extensions: [.sh], run: "sh {entry}"}
                c: {flags: -O0 -DSIGN=+}
            """
        }
    )
    c = '#include <stdio.h>\nint main() { int a, b; scanf("%d %d", &a, &b); printf("%d", a SIGN b); }'
    project.problem(solutions={"a.sh": "read a b; echo $((a + b))", "a.c": c})
    assert project.run("--isolation", level).verdicts == {"a.sh": "AC", "a.c": "AC"}


def test_a_virtual_environment_brings_its_packages(project, level, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "env"], check=True)
    (packages,) = (tmp_path / "env/lib").glob("*/site-packages")
    (packages / "adder.py").write_text("add = sum")
    project.write({"languages.yaml": f"python:\n  run: {tmp_path}/env/bin/python {{entry}}"})
    project.problem(
        solutions={"a.py": "from adder import add\nprint(add(map(int, input().split())))"}
    )
    ran = project.run("--isolation", level)
    assert ran.only["verdict"] == "AC", ran.only
