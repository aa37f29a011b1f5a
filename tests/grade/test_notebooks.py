"""A notebook that works in Jupyter works here."""

import pytest

from judge.grade.unpacking.notebooks import extract_code
from support.classes import notebook
from support.project import SUM

ADD = "def add(a, b):\n    return a + b"
USE = "print(add(*map(int, input().split())))"

WORKING = {
    "Pip": ["pip install sympy", "pip install numpy\n!echo it's (\n%matplotlib inline\n" + ADD],
    "Help": ["sum?", "?sum\nstr.*find*??\n" + ADD],
    "Time": ["%time ONE = (\n  1)\nZERO = %time 0", "%%time\n" + ADD + " * ONE + ZERO"],
    "Timeit": [ADD, "%timeit add(1, print(1))", "%%timeit\nprint(1)"],
    "Mod": ["M = 1000\ndef add(a, b):\n    return ((a + b)\n        %M if a\n        !=9 else 0)"],
    "Text": ['T = """\n%d\n!x?\n"""\n!ls', ADD + " + len(T) - 8"],
    "Shell": ["files = !ls\nif not files:\n    !mkdir a \\\n  b", "%%bash\necho (", ADD],
    "Broken": ["answer = # to do", ADD, "def add(a, b)\n    return 0", "return 5"],
    "Raises": ["ls", ADD, "1 / 0", "print(missing)"],
    "Imports": ["import matplotlip as m\nfrom operator import add\nm.plot()", "display(1)"],
    "Captured": ["%%capture\nprint('noise')\n" + ADD],
    "Written": ["%%writefile data.txt\n1 2", "%%writefile mine.py\n" + ADD, "from mine import add"],
    "Unused": [ADD, "%%writefile old.py\ndef add(a, b): return 0"],
    "Global": ["n = 0", "global n\nn = 1", "from __future__ import annotations\n" + ADD],
    "Pasted": ["  def one():\r\n  \treturn 1", ">>> def add(a, b):\n...     return a + b * one()"],
    "Awaits": ["async def one(): return 1\nONE = await one()", ADD + " * ONE"],
}


@pytest.mark.parametrize("kind", ["program", "function"])
def test_notebooks_get_full_marks(project, kind):
    if kind == "program":
        project.problem("tests: [data/2.in]")
    else:
        project.problem("tests: [data/2.in]\nfunction: add", {}, {"data/2.in": "[1, 2]"})
    sent = {name: notebook(*cells, USE, "scratch") for name, cells in WORKING.items()}
    project.write({f"class/{name}/sum.ipynb": text for name, text in sent.items()})
    assert project.grade().totals == dict.fromkeys(WORKING, 100)


def test_a_broken_cell_is_named_to_its_author(project):
    project.problem("function: add", {}, {"data/1.in": "[2, 2]", "data/2.in": "[1, 2]"})
    project.write({"class/Ann/sum.ipynb": notebook("import math", "def add(a, b)\n    return a")})
    project.write({"class/Bo/sum.ipynb": notebook("def add(a, b)\n    return a")})
    ran = project.grade("--feedback", "f")
    assert [one["verdict"] for one in ran.json["submissions"]] == ["RE", "CE"]
    feedback = (project.folder / "f/Ann.txt").read_text()
    assert "cell 2 of the notebook is not Python: expected ':'" in feedback
    assert "is missing" not in feedback


def test_the_rest_of_a_cell_that_fails_is_not_run(project):
    project.problem()
    project.write({"class/Ann/sum.ipynb": notebook("import math", f"1 / 0\n{SUM}")})
    assert project.grade().totals == {"Ann": 0}


@pytest.mark.parametrize(
    "code",
    [
        "x = (7\n%2)",
        "x = 7 \\\n%2",
        "x = [a\n!=b]",
        "x = '''\n%time\n!ls\nsum?\n'''",
        "x = 'what?'  # why?",
        "# really?",
        "cd = ls = 1\ncd if ls else 0\nls -cd\npip (1)",
        "x = y % z\nx %= 2",
        "def f():\n    global x",
    ],
)
def test_valid_python_stays_as_it_is(code):
    assert extract_code(notebook(code)) == f"# Notebook cell 1\n{code}\n"
