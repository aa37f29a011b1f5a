import pytest

from judge.model import FileIO

FILES = FileIO("bcs.in", "bcs.out")

# Each ignores write errors where its language lets it. Its argument is a file, or /dev/stdout.
FLOODS = {
    "c": '#include <stdio.h>\nint main(int n, char **v) { FILE *f = fopen(v[1], "w"); for (;;) fputs("flood\\n", f); }',
    "cpp": '#include <fstream>\nint main(int, char **v) { std::ofstream f(v[1]); for (;;) f << "flood\\n"; }',
    "python": "import sys\nf = open(sys.argv[1], 'w')\nwhile True: f.write('flood\\n' * 99)",
    "pypy": "import sys\nf = open(sys.argv[1], 'w')\nwhile True: f.write('flood\\n' * 99)",
    "java": """class A { public static void main(String[] a) throws Exception {
        java.io.PrintWriter f = new java.io.PrintWriter(a[0]); for (;;) f.println("flood"); } }""",
    "rust": """use std::io::Write; fn main() {
        let mut f = std::fs::File::create(std::env::args().nth(1).unwrap()).unwrap(); loop { let _ = f.write(&[65; 999]); } }""",
    "go": 'package main\nimport "os"\nfunc main() { f, _ := os.Create(os.Args[1]); for { f.Write(make([]byte, 999)) } }',
    "javascript": "const f = require('fs').openSync(process.argv[2], 'w'); for (;;) require('fs').writeSync(f, 'flood'.repeat(99))",
    "pascal": "var f: text; begin assign(f, paramstr(1)); rewrite(f); while true do writeln(f, 'flood') end.",
}  # fmt: skip


@pytest.mark.parametrize("language", FLOODS)
def test_flooding_stdout_is_ole(arena, language):
    outcome = arena.judge(language, FLOODS[language], io=FileIO(args=("/dev/stdout",)))
    assert outcome.verdict == "OLE", arena.said(outcome)
    assert len(arena.store.read(outcome.output)) <= (1 << 20) + 1


def test_flooding_through_a_buffering_console_is_ole(any_arena):
    assert (
        any_arena.judge("javascript", "for (;;) console.log('flood'.repeat(99))").verdict == "OLE"
    )


@pytest.mark.parametrize("language", FLOODS)
def test_flooding_the_output_file_is_ole(arena, language):
    io = FileIO("bcs.in", "bcs.out", args=("bcs.out",))
    outcome = arena.judge(language, FLOODS[language], io=io)
    assert outcome.verdict == "OLE", arena.said(outcome)


HOARDS = {
    "small files": "for i in range(60): open(f'f{i}', 'w').write('x' * 100_000)",
    "empty files": "for i in range(10_100): open(f'f{i}', 'w')",
    "unlinked files": """
        import os, time
        kept = [open(f'f{i}', 'wb', 0) for i in range(5)]
        for i, f in enumerate(kept): os.unlink(f'f{i}'); f.write(b'x' * 900_000)
        time.sleep(5)
    """,
}


@pytest.mark.parametrize("way", HOARDS)
def test_hoarding_in_other_files_is_ole(arena, way):
    assert arena.judge("python", HOARDS[way]).verdict == "OLE"


@pytest.mark.parametrize(("size", "verdict"), [(1 << 20, "AC"), ((1 << 20) + 1, "OLE")])
def test_the_output_limit_is_exact(any_arena, size, verdict):
    assert any_arena.judge("python", f"print('ok'.ljust({size}), end='')").verdict == verdict


def test_a_flood_of_stderr_is_kept_in_part_and_not_judged(any_arena):
    source = "import sys\nsys.stderr.write('first' + 'x' * 2_000_000 + 'last')\nprint('{}')"
    assert any_arena.judge("python", source.format("ok")).verdict == "AC"
    wrong = any_arena.judge("python", source.format("no"))
    assert wrong.verdict == "WA"
    assert wrong.stderr.startswith("first")
    assert wrong.stderr.endswith("last")
    assert len(wrong.stderr) < 20_000


def test_unread_input_does_no_harm(any_arena):
    assert any_arena.judge("python", "print('ok')", input=b"1\n" * 1_000_000).verdict == "AC"


def test_the_standard_streams_open_by_name(any_arena):
    source = """
        open('/dev/stderr', 'w').write('note')
        open('/dev/stdout', 'w').write(open('/dev/stdin').read())
    """
    outcome = any_arena.judge("python", source, input=b"ok\n")
    assert (outcome.verdict, outcome.stderr) == ("AC", "note")


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("assert(n == 0);", "SIGABRT (an abort: a failed assertion"),
        (
            "if (100 / (n - 1) < 1) raise(SIGFPE);",
            "division by zero",
        ),  # Arm does not trap by itself
        ("*(volatile int *)0 = 1;", "SIGSEGV (a segmentation fault)"),
        ('puts("ok"); return 1;', "exited with status 1"),
    ],
)
def test_a_crash_is_re_in_words(any_arena, body, words):
    headers = "#include <assert.h>\n#include <signal.h>\n#include <stdio.h>\n"
    outcome = any_arena.judge("c", f"{headers}int main(int n, char **v) {{ {body} }}")
    assert outcome.verdict == "RE"
    assert words in outcome.message


@pytest.mark.parametrize(
    "making", ["os.symlink(ANSWER, 'bcs.out')", "os.mkfifo('bcs.out')", "os.mkdir('bcs.out')"]
)
def test_an_output_file_that_is_no_file_is_wa(any_arena, making, tmp_path):
    (tmp_path / "answer").write_text("ok\n")
    source = f"import os\nANSWER = {str(tmp_path / 'answer')!r}\n{making}"
    outcome = any_arena.judge("python", source, io=FILES)
    assert (outcome.verdict, outcome.message) == ("WA", "bcs.out is not a regular file")
    assert (tmp_path / "answer").exists()


@pytest.mark.parametrize(
    ("source", "io", "expected"),
    [
        ("open('bcs.out', 'w').write(open('bcs.in').read()); print('noise')", FILES, ""),
        ("print('ok')", FILES, "the solution prints its answer, but this problem wants it in the file bcs.out"),
        ("open('bcs.out', 'w'); print('ok')", FILES, "the solution prints its answer, but this problem wants it in the file bcs.out"),
        ("open('BCS.OUT', 'w')", FILES, "the solution did not write the file bcs.out; it wrote BCS.OUT"),
        ("print(input())", FileIO("bcs.in", "bcs.out", stdio=True), ""),
        ("open('bcs.out', 'w').write(input()); print('noise')", FileIO("bcs.in", "bcs.out", stdio=True), ""),
    ],
)  # fmt: skip
def test_named_files(arena, source, io, expected):
    outcome = arena.judge("python", source, io=io, input=b"ok\n")
    assert (outcome.verdict, outcome.message) == ("WA" if expected else "AC", expected)
