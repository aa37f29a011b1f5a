import pytest

from judge import Judge
from support import needs

LIMIT_MIB = 64


def cpp(body, top=""):
    headers = "".join(
        f"#include <{name}>\n" for name in ("cstdio", "cstdlib", "cstring", "vector", "unistd.h")
    )
    touch = "void touch(volatile char *p, long mib) { for (long i = 0; i < mib << 20; i += 4096) p[i] = 1; }"
    return f'{headers}{touch}\n{top}\nint main(int n, char **) {{ {body} puts("ok"); }}'


# These compilers are slow, so one program holds all the ways. Its input names one.
JAVA = """import java.util.*;
class Main {
    static class Static { static int[][] grid = new int[10000][10000]; }
    static long deep(long k) { return k == 0 ? 0 : deep(k - 1) + k; }
    static byte[] fill(int mib) { byte[] b = new byte[mib << 20]; Arrays.fill(b, (byte) 1); return b; }
    public static void main(String[] a) throws Exception {
        switch (a.length > 0 ? a[0] : new String(System.in.readAllBytes())) {
            case "one allocation": fill(300); break;
            case "growing": for (List<long[]> l = new ArrayList<>(); l.add(new long[999]);); break;
            case "static array": Static.grid[0][0]++; break;
            case "recursion": deep(1L << 40); break;
            case "several processes":
                for (int i = 0; i < 2; i++) new ProcessBuilder(
                    ProcessHandle.current().info().command().get(), "-XX:+UseSerialGC", "-cp", ".", "Main", "child").start();
            case "child": fill(40); Thread.sleep(8000); break;
            case "most of it": fill(48); break;
            case "garbage": for (int i = 0; i < 50; i++) fill(10); break;
            case "a million deep": deep(1000000); break;
            default: return;
        }
        System.out.println("ok");
    }
}"""
GO = """package main
import ("fmt"; "io"; "os"; "os/exec"; "time")
var static [300 << 20]byte
func deep(k int) int { if k == 0 { return 0 }; return deep(k-1) + k }
func touch(a []byte) []byte { for i := 0; i < len(a); i += 4096 { a[i] = 1 }; return a }
func main() {
    way, _ := io.ReadAll(os.Stdin)
    switch string(way) {
    case "one allocation": touch(make([]byte, 300<<20))
    case "refused allocation": touch(make([]byte, 1<<44))
    case "growing": for a := []int{}; len(a) < 1e8; { a = append(a, 1) }
    case "static array": touch(static[:])
    case "recursion": deep(1e9)
    case "several processes": exec.Command("./main").Start(); exec.Command("./main").Start(); fallthrough
    case "": a := touch(make([]byte, 35<<20)); time.Sleep(8e9); a[0]++
    case "most of it": touch(make([]byte, 48<<20))
    case "a million deep": deep(1e6)
    default: return
    }
    fmt.Println("ok")
}"""
COMMON_WAYS = ("one allocation", "growing", "static array", "recursion", "several processes")

CPP_DEEP = "long deep(long k) { volatile long x = k; return k ? deep(k - 1) + x : 0; }"
PYTHON_DEEP = (
    "import sys\nsys.setrecursionlimit(10**9)\ndef deep(k): return deep(k - 1) + 1 if k else 0\n"
)
NODE_DEEP = "const deep = k => k ? deep(k - 1) + 1 : 0;"

TOO_MUCH = {
    ("cpp", "one allocation"): cpp("touch((char *)malloc(300 << 20), 300);"),
    ("cpp", "refused allocation"): cpp("std::vector<char> v(n * (1L << 46)); touch(v.data(), 1);"),
    ("cpp", "growing"): cpp("std::vector<long> v; while (v.size() < 1e8) v.push_back(n); touch((char *)v.data(), 1);"),
    ("cpp", "static array"): cpp("touch(a, 300);", "char a[300 << 20];"),
    ("cpp", "recursion"): cpp("deep(1e8);", CPP_DEEP),
    ("cpp", "several processes"): cpp("fork(); fork(); touch((char *)malloc(25 << 20), 25); sleep(5);"),
    ("python", "one allocation"): "a = b'x' * (300 << 20)",
    ("python", "refused allocation"): "a = [0] * 10**14",
    ("python", "growing"): "a = []\nwhile len(a) < 10**6: a.append([0] * 100)",
    ("python", "static array"): "grid = [[0] * 6000 for _ in range(6000)]",
    ("python", "recursion"): PYTHON_DEEP + "deep(10**7)",
    ("python", "several processes"): "import os, time\nos.fork(); os.fork()\na = b'x' * (25 << 20)\ntime.sleep(5)",
    **{("java", way): JAVA for way in COMMON_WAYS},
    ("javascript", "one allocation"): "Buffer.alloc(400 << 20, 1)",
    ("javascript", "growing"): "const a = []; while (a.length < 1e7) a.push(new Array(100).fill(0))",
    ("javascript", "static array"): "const grid = Array.from({length: 9000}, () => Array(9000).fill(0))",
    ("javascript", "recursion"): NODE_DEEP + "deep(1e9)",
    ("javascript", "several processes"): """
        if (process.argv.length < 3) for (const i of '12')
            require('child_process').spawn(process.execPath, [__filename, i], {stdio: 'inherit'});
        const b = Buffer.alloc(30 << 20, 1); setTimeout(() => b.length, 8000)""",
    **{("go", way): GO for way in (*COMMON_WAYS, "refused allocation")},
    ("pypy", "growing"): "a = []\nwhile len(a) < 10**6: a.append([0] * 100)",
    ("rust", "refused allocation"): 'fn main() { let v = vec![1u8; std::env::args().count() << 46]; println!("{}", v[v.len() / 2 + std::process::id() as usize]); }',
    ("csharp", "one allocation"): "class A { static void Main() { var a = new byte[300 << 20]; for (int i = 0; i < a.Length; i += 4096) a[i] = 1; } }",
    ("pascal", "static array"): "var a: array[1..300000000] of byte; begin fillchar(a, sizeof(a), 1) end.",
}  # fmt: skip

# Three quarters of the limit are 48 MiB.
WITHIN = {
    ("cpp", "most of it"): cpp("touch((char *)malloc(48 << 20), 48);"),
    ("cpp", "reserved"): cpp("touch((char *)malloc(1 << 30), 0); touch(a, 0);", "char a[1 << 30];"),
    ("cpp", "recursion"): cpp("deep(1000000);", CPP_DEEP),
    ("cpp", "shared by a fork"): cpp("touch((char *)malloc(45 << 20), 45); int child = !fork(); usleep(100000); if (child) return 0;"),
    ("python", "most of it"): "a = b'x' * (48 << 20)\nprint('ok')",
    ("python", "reserved"): "a = bytes(1 << 30)\nprint('ok')",
    ("java", "most of it"): JAVA,
    ("java", "garbage"): JAVA,
    ("javascript", "most of it"): "Buffer.alloc(48 << 20, 1); console.log('ok')",
    ("go", "most of it"): GO,
    ("csharp", "garbage"): """class A { static byte[] Make(int mib) {
            var a = new byte[mib << 20]; for (int i = 0; i < a.Length; i += 4096) a[i] = 1; return a; }
        static void Main() { var kept = Make(60); for (int k = 0; k < 40; k++) Make(10);
            System.Console.Write(kept[0] > 0 ? "ok" : ""); } }""",
    ("pypy", "most of it"): "a = b'x' * (48 << 20)\nprint('ok' if a[-1] else '')",
}  # fmt: skip

MILLION_DEEP = {
    "python": PYTHON_DEEP + "deep(10**6)\nprint('ok')",
    "java": JAVA,
    "javascript": NODE_DEEP + "deep(1e6); console.log('ok')",
    "go": GO,
    "rust": """fn deep(k: u64) -> u64 { let x = [k]; if k == 0 { 0 } else { deep(k - 1) + unsafe { std::ptr::read_volatile(&x[0]) } } }
        fn main() { if deep(1000000) > 0 { println!("ok") } }""",
    "pascal": """function deep(k: longint): int64; begin if k = 0 then deep := 0 else deep := deep(k - 1) + k end;
        begin if deep(1000000) > 0 then writeln('ok') end.""",
}  # fmt: skip


def judge_way(arena, sources, language, way):
    """The programs in C# are written for twice the limit."""
    limit_mib = LIMIT_MIB * (2 if language == "csharp" else 1)
    return arena.judge(language, sources[language, way], memory_mib=limit_mib, input=way.encode())


@pytest.mark.parametrize(("language", "way"), TOO_MUCH)
def test_passing_the_limit_is_mle(one_arena, language, way):
    outcome = judge_way(one_arena, TOO_MUCH, language, way)
    assert outcome.verdict == "MLE", one_arena.said(outcome)


@pytest.mark.parametrize("level", ["landlock", "none"])
@pytest.mark.parametrize("way", ["one allocation", "recursion", "several processes"])
def test_the_limit_holds_at_the_weaker_levels(arena_at, level, way):
    assert judge_way(arena_at(level), TOO_MUCH, "cpp", way).verdict == "MLE"


def test_a_static_array_too_large_to_load_is_mle(arena):
    source = "char a[1L << 40]; int main(int n, char **v) { for (long i = 0; i < 1L << 29; i += 4096) ((volatile char *)a)[i] = n; }"
    build = arena.build("c", source)
    # Some linkers refuse it first.
    assert "relocation" in build.log or arena.judge("c", source).verdict == "MLE"


@pytest.mark.parametrize(("language", "way"), WITHIN)
def test_staying_within_the_limit_is_ac(one_arena, language, way):
    outcome = judge_way(one_arena, WITHIN, language, way)
    assert outcome.verdict == "AC", one_arena.said(outcome)


@pytest.mark.parametrize("way", ["most of it", "reserved", "recursion", "shared by a fork"])
def test_landlock_grants_the_whole_limit_too(arena_at, way):
    assert judge_way(arena_at("landlock"), WITHIN, "cpp", way).verdict == "AC"


@pytest.mark.parametrize("language", MILLION_DEEP)
def test_recursion_a_million_deep_is_ac(arena, language):
    outcome = arena.judge(language, MILLION_DEEP[language], memory_mib=256, input=b"a million deep")
    assert outcome.verdict == "AC", arena.said(outcome)


def test_the_judges_own_size_is_not_charged(project, level):
    needs.language("cpp")
    project.problem(
        "tests: [data/1.in]",
        {"empty.c": "int main() {}", "forty.cpp": cpp("touch((char *)malloc(40 << 20), 40);")},
    )
    ballast = b"x" * (50 << 20)
    with Judge(isolation=level, jobs=1) as judge:
        memory_mib = {
            name: judge.submit("sum", f"solutions/sum/{name}").result().tests[0].memory_kib / 1024
            for name in ("empty.c", "forty.cpp")
        }
    del ballast
    assert memory_mib["empty.c"] < 12
    assert 40 <= memory_mib["forty.cpp"] < 45


HIDING_PLACES = {
    "memfd": "import os; os.memfd_create('x')",
    "shared map": "import mmap; mmap.mmap(-1, 1 << 20)",
    "shared zeros": "import mmap, os; mmap.mmap(os.open('/dev/zero', os.O_RDWR), 1 << 20)",
    "System V": "import ctypes; assert ctypes.CDLL(None).shmget(0, 1 << 20, 0o600) >= 0",
}


@pytest.mark.parametrize("place", HIDING_PLACES)
def test_memory_that_no_process_is_charged_for_is_refused(arena, place):
    assert arena.judge("python", HIDING_PLACES[place] + "\nprint('ok')").verdict == "RE"
