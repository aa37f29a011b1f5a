"""Languages behave as contestants and setters expect them to."""

import pytest

from support import needs

ONE_TEST = "tests: [data/1.in]\n"
ONLY_23 = '#include <cstdio>\nstatic_assert(__cplusplus > 202002L); int main() { puts("4"); }'
ONLY_17 = '#include <cstdio>\nint requires; int main() { puts("4"); }'


def test_cpp_is_tried_under_each_standard_and_the_report_says_which(project):
    needs.language("cpp")
    usual = ONLY_17.replace("requires", "x")
    project.problem(
        ONE_TEST, {"23.cpp": ONLY_23, "17.cpp": ONLY_17, "20.cpp": usual, "no.cpp": "?"}
    )
    judged = project.run().by_name
    assert {name: (each["verdict"], each["standard"]) for name, each in judged.items()} == {
        "23.cpp": ("AC", "C++23"),
        "17.cpp": ("AC", "C++17"),
        "20.cpp": ("AC", "C++20"),
        "no.cpp": ("CE", "C++20"),
    }
    assert {each["language"] for each in judged.values()} == {"cpp"}
    assert judged["20.cpp"]["notes"] == []
    assert "so it was compiled as C++23" in project.judge("run").out


def test_a_standard_that_somebody_named_is_the_only_one(project):
    needs.language("cpp")
    project.problem(ONE_TEST, {"23.cpp": ONLY_23})
    assert project.run("sum", "23.cpp", "--language", "cpp20").only["verdict"] == "CE"
    project.write({"languages.yaml": "cpp: {flags: -std=c++17}"})
    assert project.run().only["verdict"] == "CE"
    assert project.run("sum", "23.cpp", "--language", "cpp23").only["verdict"] == "AC"


def test_a_variant_has_its_base_languages_time_limit(project):
    needs.language("cpp")
    slow = '#include <cstdio>\n#include <ctime>\nint main() { while (clock() < CLOCKS_PER_SEC / 5); puts("4"); }'
    project.problem(ONE_TEST + "limits: {time: 100ms, languages: {cpp: 5s}}", {"a.cpp": slow})
    assert project.run("sum", "a.cpp", "--language", "cpp17").only["verdict"] == "AC"


def test_a_workspaces_own_kotlin_stays_its_own(project):
    project.write({"languages.yaml": "kotlin: {extensions: [.kt], run: 'sh {entry}'}"})
    project.problem(ONE_TEST, {"a.kt": "echo 4"})
    assert project.run().only["verdict"] == "AC"


def test_a_workspaces_variables_join_the_built_in_ones(project):
    project.write({"languages.yaml": "python: {env: {ANSWER: 4}}"})
    project.problem(ONE_TEST, {"a.py": "import os; str(10**5000); print(os.environ['ANSWER'])"})
    assert project.run().only["verdict"] == "AC"


def printing(name, number):
    return f"class {name} {{ public static void main(String[] a) {{ System.out.print({number}); }} }}\n"


def test_java_starts_the_class_that_the_file_is_named_after(project):
    needs.language("java")
    source = printing("Brute", 0) + printing("Main", 1) + printing("Solution", 4)
    names = ("Solution.java", "lee_101_Solution (1).java", "unrelated.java")
    project.problem(ONE_TEST, dict.fromkeys(names, source))
    judged = project.run().by_name
    assert [judged[name]["verdict"] for name in names] == ["AC", "AC", "WA"]
    assert judged["unrelated.java"]["notes"] == [
        "of the 3 classes with a main method, Main was started"
    ]


def test_a_java_helper_may_have_a_main_method(project):
    needs.language("java")
    helper = "class Calc { static int four = 4; public static void main(String[] a) {} }"
    project.problem(ONE_TEST, {})
    project.write(
        {"class/ann/sum/Calc.java": helper, "class/ann/sum/Run.java": printing("Run", "Calc.four")}
    )
    judged = project.run("sum", "class/ann/sum").only
    assert judged["verdict"] == "AC"
    assert judged["notes"] == ["of the 2 classes with a main method, Run was started"]
    graded = project.judge("grade", "class", "--json", "-").json
    assert [(one["contestant"], one["verdict"]) for one in graded["submissions"]] == [("ann", "AC")]
    project.write({"class/ann/sum/RunTest.java": printing("RunTest", "Run.class")})
    assert project.run("sum", "class/ann/sum").only["verdict"] == "AC"


def test_delphi_programs_are_compiled_as_delphi(project):
    needs.language("pascal")
    size = "begin writeln(sizeof(integer)) end."
    result = "function f: integer; begin Result := 4 end; begin writeln(f) end."
    project.problem(ONE_TEST, {"size.dpr": size, "size.pas": size, "result.pas": result})
    judged = project.run().by_name
    assert {name: (one["verdict"], one["standard"]) for name, one in judged.items()} == {
        "size.dpr": ("AC", "Delphi"),
        "size.pas": ("WA", "Free Pascal"),
        "result.pas": ("AC", "Delphi"),
    }


@pytest.mark.parametrize(("language", "name"), [("python", "a.py"), ("pypy", "a.pypy")])
def test_python_has_integers_of_any_length(project, language, name):
    needs.language(language)
    huge = "1" + "0" * 5000
    generator = "from judge.generators import generator\n@generator\ndef big(rng): yield 10**5000"
    spec = f"tests: [gen.py]\nsolutions: {{{name}: main}}"
    project.problem(
        spec, {name: f"assert int(input()) == {huge}\nprint(10**5000)"}, {"gen.py": generator}
    )
    assert project.run().only["verdict"] == "AC"


# The first file of each is a generator that prints `1 2`, with the help of the others.
IMPORTS = {
    "python": {
        "gen.py": "import os, \\\n  h\nfrom \\\n  pack.part import B\nprint(h.A, B + __import__('late').C)",
        "h.py": "A = 1", "pack/part.py": "B = 2", "late.py": "C = 0",
    },
    "c": {
        "gen.c": '#include <stdio.h>\n#include \\\n"h.h"\nint main() { printf("1 %d", two()); }',
        "h.h": "int two(void);", "h.c": "int two(void) { return 2; }",
    },
    "cpp": {
        "gen.cpp": '#include <cstdio>\n#include <random>\nint main() { puts("1 2"); }',
        "random.cpp": "int main() {}",
    },
    "rust": {
        "gen.rs": 'mod h; #[path = "x/y.rs"] mod z; fn main() { println!("{} {}", h::inner::A, z::B); }',
        "h.rs": "pub mod inner;", "h/inner.rs": "pub const A: i32 = 1;", "x/y.rs": "pub const B: i32 = 2;",
    },
    "javascript": {
        "gen.js": "console.log(require('./h').a, require(\"./lib\").b)",
        "h.js": "exports.a = require('./data')[0]", "data.json": "[1]", "lib/index.js": "exports.b = 2",
    },
    "pascal": {
        "gen.pas": "Uses SysUtils,\n  HELP; {$I two.inc} begin writeln(A, ' ', B) end.",
        "help.pas": "unit help; interface const A = 1; implementation end.", "two.inc": "const B = 2;",
    },
    "java": {
        "Gen.java": 'import util.Two; /* Other */ public class Gen { public static void main(String[] a) { System.out.print(Help.A + " " + Two.B); } }',
        "Help.java": "class Help { static int A = 1; public static void main(String[] a) {} }",
        "util/Two.java": "package util; public class Two { public static int B = 2; }",
        "Other.java": "class Other { does not compile }",
    },
    "go": {
        "gen.go": 'package main\nimport ("fmt"; "./two")\nfunc main() { fmt.Println(one(), two.B+Zero) }',
        "help.go": "package main\nfunc one() int { return 1 }", "consts.go": "package main\nconst (\n  Zero = iota\n)", "two/b.go": "package two\nconst B = 2",
        "other.go": "package main\nfunc one() {}\nfunc main() {}",
    },
    "csharp": {
        "gen.cs": 'class Gen { static void Main() { System.Console.Write(Help.A + " " + 1.Twice()); } }',
        "parts.cs": "class Help { public const int A = 1; }", "more.cs": "static class More { public static int Twice(this int n) => 2 * n; }", "other.cs": "class Help { static void Main() {} }",
    },
    "kotlin": {
        "gen.kt": 'fun main() = print("${1} " + two())', "help.kt": "fun two() = 2", "other.kt": "fun main() {}",
    },
}  # fmt: skip


@pytest.mark.parametrize("language", IMPORTS)
def test_a_problems_own_programs_find_their_imports(project, language):
    needs.language(language)
    files = IMPORTS[language]
    project.problem(f"tests: [{next(iter(files))}]\nsolutions: {{sum.py: main}}", files=files)
    generated = project.judge("generate", "sum", "--out", "out")
    assert generated.code == 0, generated.err
    assert [path.read_text() for path in project.folder.glob("out/*.in")] == ["1 2\n"]
