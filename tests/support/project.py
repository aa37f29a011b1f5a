"""A workspace that a test fills with files and runs the real commands in."""

import io
import json
import shlex
import signal
import subprocess
import sys
import zipfile
from textwrap import dedent
from typing import NamedTuple

from judge.cli.dispatch import main
from support.sharing import choose_sandboxes

SECRET = "the-secret-word"
SUM = "print(sum(map(int, input().split())))\n"
PRODUCT = "a, b = map(int, input().split())\nprint(a * b)\n"


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return content.getvalue()


class Ran(NamedTuple):
    code: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)

    @property
    def by_name(self):
        return {each["name"]: each for each in self.json["submissions"]}

    @property
    def verdicts(self):
        return {name: each["verdict"] for name, each in self.by_name.items()}

    @property
    def only(self):
        (submission,) = self.json["submissions"]
        return submission

    @property
    def totals(self):
        return {row["contestant"]: row["total"] for row in self.json["standings"]}

    @property
    def rerun(self):
        """The solutions that had at least one test really run."""
        fresh = lambda test: test["verdict"] != "SKIP" and not test["cached"]  # noqa: E731
        return {name for name, each in self.by_name.items() if any(map(fresh, each["tests"]))}


class Project:
    def __init__(self, folder, capfd):
        self.folder = folder
        self._capfd = capfd

    def write(self, files):
        for name, content in files.items():
            path = self.folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(
                content if isinstance(content, bytes) else dedent(content).lstrip("\n").encode()
            )

    def problem(self, spec="", solutions=None, files=None, id="sum"):
        """A + B with two tests, on which A * B is right and then wrong."""
        spec = dedent(spec).lstrip("\n")
        tests = "" if "tests:" in spec else "tests: [data/*.in]\n"
        data = {
            "data/1.in": "2 2\n",
            "data/1.ans": "4\n",
            "data/2.in": "1 2\n",
            "data/2.ans": "3\n",
        }
        own = {"problem.yaml": tests + spec, **data, **(files or {})}
        self.write({f"problems/{id}/{name}": text for name, text in own.items()})
        solutions = {"sum.py": SUM} if solutions is None else solutions
        self.write({f"solutions/{id}/{name}": text for name, text in solutions.items()})

    def start_from(self, kind, id, change=None):
        """Adds one of the templates of `judge new`, without its solutions but for Python's."""
        assert self.judge("new", id, "--kind", kind).code == 0
        spec = self.folder / "problems" / id / "problem.yaml"
        lines = spec.read_text().splitlines(keepends=True)
        for path in (self.folder / "solutions" / id).glob("*.*"):
            if path.suffix != ".py":
                path.unlink()
                lines = [line for line in lines if not line.startswith(f"  {path.name}:")]
        text = "".join(lines)
        for old, new in (change or {}).items():
            assert old in text
            text = text.replace(old, new)
        spec.write_text(text)

    def grade(self, *args):
        """Grades the folder `class`."""
        return self.judge("grade", "class", *args, "--json", "-")

    def judge(self, *args):
        self._capfd.readouterr()
        code = main([str(arg) for arg in args], pool=choose_sandboxes())
        ran = Ran(code, *self._capfd.readouterr())
        assert "a fault in the judge itself" not in ran.err, ran.err
        return ran

    def run(self, *args):
        return self.judge("run", *args, "--json", "-")

    def run_in_shell(self, script, **options):
        """`judge` is a function there."""
        define = f'judge() {{ {shlex.quote(sys.executable)} -m judge "$@"; }}'
        done = subprocess.run(
            ["bash", "-c", f"{define}; {script}"], capture_output=True, text=True, **options
        )
        assert 'Traceback (most recent call last):\n  File "/' not in done.stderr, done.stderr
        assert "a fault in the judge itself" not in done.stderr, done.stderr
        return Ran(done.returncode, done.stdout, done.stderr)

    def start(self, *args, **options):
        """As a process of its own."""
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        return subprocess.Popen(
            [sys.executable, "-m", "judge", *map(str, args)],
            # A shell starts background jobs, such as this suite may be, with Ctrl-C ignored.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            **streams | options,
        )
