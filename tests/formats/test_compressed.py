"""NAME.in.gz stands for NAME.in, wherever tests are read."""

import gzip
import time
from pathlib import Path

import pytest
from formats.reading import read_problem, read_refusal, read_remarks, read_tests

from judge import stamps
from judge.files import reading
from judge.files.changes import ReadFiles, track_reads
from judge.files.out_folder import write_files
from judge.problems.native.testlist import would_match
from judge.store import Store, digest_of
from support.project import SUM, zipped
from support.sharing import open_judge

pytestmark = pytest.mark.quick

TESTS = {"1.in": b"1 1\r\n", "1.ans": b"2", "1-b.in": b"3 3\n", "1-b.ans": b"6\n"}
TESTS |= {"10.in": b"5 5\n", "10.ans": b"10\n"}
PACKED = gzip.compress(b"1 1\n")


def lay_out(folder, spec=None):
    files = {f"{folder}/{name}": text for name, text in TESTS.items()}
    return files, {"p/problem.yaml": spec} if spec else {}


LAYOUTS = {
    "pattern": lay_out("p/t", "tests: t/*.in"),
    "star": lay_out("p/t", "tests: t/*"),
    "folder": lay_out("p/t", "tests: t"),
    "named": lay_out("p/t", "tests: [t/10.in, t/1.in, t/*.in]"),
    "pairs": lay_out("p/t", "tests: {input: t/*.in, answer: t/*.ans}"),
    "bare": lay_out("p/t"),
    "icpc": lay_out("p/data/secret", "name: Sum"),
}


def compress(files, endings="", keeps_plain=False):
    for name in files:
        if name.endswith(endings):
            Path(f"{name}.gz").write_bytes(gzip.compress(Path(name).read_bytes()))
            if not keeps_plain:
                Path(name).unlink()


def describe():
    return list(read_tests("p").items()), read_problem("p").groups, read_remarks("p")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(
    ("endings", "keeps_plain"), [("", False), (".in", False), (".ans", False), ("", True)]
)
def test_compressing_changes_no_test(project, layout, endings, keeps_plain):
    files, others = LAYOUTS[layout]
    project.write(files | others)
    before = describe()
    compress(files, endings, keeps_plain)
    assert describe() == before
    pairs = [(b"1 1\n", b"2\n"), (b"3 3\n", b"6\n"), (b"5 5\n", b"10\n")]
    assert sorted(read_tests("p").values()) == pairs


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", ["1.in", "1.ans"])
def test_two_forms_must_agree(project, layout, name):
    files, others = LAYOUTS[layout]
    (path,) = (path for path in files if path.endswith(f"/{name}"))
    project.write(files | others | {f"{path}.gz": gzip.compress(b"7\n")})
    assert f"{path}.gz: this differs from {name} beside it" in read_refusal("p")


@pytest.mark.parametrize("spec", [None, "tests: '*'"])
def test_odd_names_keep_their_order_and_their_spelling(project, spec):
    names = ("1", "1.a", "1-b", "1-b.a", "x.in", "x.ans", "X.in", "X.ans")
    files = {f"p/t/{name}": name for name in names}
    project.write(files | ({"p/problem.yaml": "tests: t/*"} if spec else {}))
    before = describe()
    compress(["p/t/1", "p/t/x.in", "p/t/X.in", "p/t/X.ans"])
    assert describe() == before


@pytest.mark.parametrize(
    "line", ["t/*.in", "t/*.in.gz", "t/A.IN", "t/A.IN.GZ", "{input: t/*.in.gz, answer: t/*.ans}"]
)
def test_letter_case_does_not_matter(project, line):
    files = {"p/t/A.IN.GZ": PACKED, "p/t/a.Ans.gz": gzip.compress(b"2\n")}
    project.write(files | {"p/problem.yaml": f"tests: [{line}]"})
    assert read_tests("p") == {"t/A": (b"1 1\n", b"2\n")}


@pytest.mark.parametrize(
    "content",
    [b"", b"1 1\n", PACKED[:5], PACKED[:-3], PACKED[:-8] + bytes(8), PACKED[:10] + b"\xff" * 20],
)
def test_a_damaged_file_is_refused(project, content):
    project.write({"p/1.in.gz": content, "p/1.ans": "2\n", "p/a.py": SUM})
    assert "p/1.in.gz: cannot unpack it" in read_refusal("p")
    assert "cannot unpack it" in project.judge("run", "p/a.py").err


def test_the_limit_is_on_the_unpacked_size(project, monkeypatch):
    monkeypatch.setattr(reading, "MAX_TEST_BYTES", 1 << 20)
    project.write({"p/1.in.gz": gzip.compress(b"\n" * (1 << 20)), "p/1.ans": "2\n"})
    assert len(read_tests("p")["1"][0]) == 1 << 20
    project.write({"p/1.in.gz": gzip.compress(b"\n" * (1 << 20)) + PACKED})
    assert "p/1.in.gz: it unpacks past the limit of 1 MiB" in read_refusal("p")


def test_half_a_test_is_refused_in_a_bare_folder(project):
    project.write({"p/1.in.gz": PACKED})
    assert "p/1.in.gz: this test has no answer\nput 1.ans" in read_refusal("p")


def test_a_small_file_is_unpacked_once(project, monkeypatch):
    monkeypatch.setattr(stamps, "_MIN_AGE_NS", 0)
    monkeypatch.setattr(stamps, "_COARSE_TICK_NS", time.time_ns() * 2)
    monkeypatch.delenv("JUDGE_NO_SHORTCUTS", raising=False)
    project.write({"1.in.gz": PACKED})
    assert reading.add_test_file(Store(Path("s")), Path("1.in.gz")) == digest_of(b"1 1\n")
    monkeypatch.setattr(reading, "decompress", None)
    assert reading.add_test_file(Store(Path("s")), Path("1.in.gz")) == digest_of(b"1 1\n")


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("name", ["1.in.gz", "1.ans.gz", "1.in"])
def test_a_change_is_seen(project, layout, name):
    files, others = LAYOUTS[layout]
    project.write(files | others)
    compress(files)
    with track_reads(read_files := ReadFiles(reading.is_litter)):
        read_problem("p")
    path = Path(next(iter(files))).with_name(name)
    path.write_bytes(gzip.compress(b"100 200\n"))
    assert read_files.first_changed() == str(path.absolute())


@pytest.mark.parametrize("layout", ["pattern", "bare", "icpc"])
def test_a_half_written_test_is_left_out(project, layout):
    files, others = LAYOUTS[layout]
    project.write(files | others)
    compress(files)
    Path(next(iter(files))).with_name(".1.judge-writing").touch()
    assert sorted(read_tests("p").values()) == [(b"3 3\n", b"6\n"), (b"5 5\n", b"10\n")]


def test_a_pattern_would_match_a_compressed_file(project):
    lines = ("t/*.in", "**/*.in", "t/*.gz", "t/*.txt", "u/*.in")
    matching = [line for line in lines if would_match(Path(), line, Path("t/1.in.gz"))]
    assert matching == ["t/*.in", "**/*.in", "t/*.gz"]


def test_an_out_folder_gets_no_second_form(project):
    project.write({"out/1.in.gz": PACKED})
    store, out = Store(Path("s")), Path("out")
    assert write_files(store, out, {out / "1.in": store.add(b"1 1\n")}) is None
    assert write_files(store, out, {out / "1.in": store.add(b"2 2\n")}) == out / "1.in.gz"
    assert not (out / "1.in").exists()


def test_pasted_samples(project):
    files = {"1.in": "1 1\n", "1.out": "2\n", "in/2.txt": "2 2\n", "out/2.txt": "5\n"}
    project.write(files | {"a.py": SUM})
    compress(files)
    project.write({"1.in": "1 1\n"})
    tests = project.run("a.py").only["tests"]
    assert [(test["name"], test["verdict"]) for test in tests] == [("1", "AC"), ("2", "WA")]


def test_a_zip_may_hold_compressed_tests(project):
    project.write({"p.zip": zipped({"1.in.gz": PACKED, "1.ans": "2\n"})})
    assert read_tests("p.zip") == {"1": (b"1 1\n", b"2\n")}


def test_the_digest_the_export_and_the_handout_stay_the_same(project):
    samples = {"samples/1.in": "4 4\n", "samples/1.ans": "8\n", "statement.md": "Add them.\n"}
    project.problem("tests: [samples/*.in, data/*.in]", files=samples)

    def publish(name):
        for command in ("export", "handout"):
            ran = project.judge(command, "sum", "--out", f"{name}-{command}.zip")
            assert ran.code == 0, ran.err
        with open_judge(project.folder) as judge:
            digest = judge.problem("sum").digest
        return digest, [path.read_bytes() for path in sorted(Path().glob(f"{name}-*.zip"))]

    before = publish("plain")
    compress([str(path) for path in Path("problems/sum").glob("*/*")])
    assert publish("packed") == before
