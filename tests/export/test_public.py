"""What contestants see of an exported package: all that is theirs, and nothing that is secret."""

import io
import zipfile

import yaml

from support.project import SECRET

PNG = b"\x89PNG\r\n\x1a\n a picture"
INTERACTOR = "from checkers import interactor\n@interactor\ndef talk(inp, sol, ans):\n n = inp.int()\n sol.send(n)\n sol.int(n, n)"
PUBLIC = ("statement/", "attachments/", "data/sample/")


def export(project):
    ran = project.judge("export", "sum", "--out", "sum.zip")
    assert ran.code == 0, ran.err
    with zipfile.ZipFile("sum.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}, ran.err


def public_files(package):
    return {name: content for name, content in package.items() if name.startswith(PUBLIC)}


def test_an_interactive_problem_shows_its_dialogues_and_no_input(project):
    files = {
        "talk.py": INTERACTOR,
        "statement.md": "# Echo\n![](echo.png)\n",
        "echo.png": PNG,
        "attachments/tool.py": "print('try me')\n",
        "samples/a.in": f"5 {SECRET}\n",
        "samples/b.in": f"6 {SECRET}\n",
        "samples/b.interaction": "<66\n>66\n",
    }
    spec = "interactor: talk.py\ntests: [samples/*.in]\nsolutions: {echo.py: main}"
    project.problem(spec, {"echo.py": "print(input())"}, files)
    package, _ = export(project)
    public = public_files(package)
    with zipfile.ZipFile(io.BytesIO(public.pop("attachments/handout.zip"))) as handout:
        assert "testing_tool.py" in handout.namelist()
        assert not any(SECRET.encode() in handout.read(name) for name in handout.namelist())
    assert public == {
        "statement/problem.en.md": b"![](echo.png)\n",
        "statement/echo.png": PNG,
        "attachments/tool.py": b"print('try me')\n",
        "data/sample/1-a.interaction": b"<5\n>5\n",
        "data/sample/2-b.interaction": b"<66\n>66\n",
    }
    assert package["data/secret/1-a.in"] == f"5 {SECRET}\n".encode()


def test_a_markdown_statement_takes_only_the_pictures_that_it_shows(project):
    statement = f"""
        # Sums
        <!-- {SECRET} ![](draft.png) -->
        [//]: # ({SECRET})
        Add. `<!-- kept -->` ![A sum](<art/my sum.PNG>) <img src="art/b.png"> ![](data/2.ans) ![](../up.png)

        {{{{samples}}}}
    """
    files = {"statement.md": statement, "statement.ru.md": "# Суммы\nСложите.\n"}
    files |= dict.fromkeys(("art/my sum.PNG", "art/b.png", "draft.png", "../up.png"), PNG)
    project.problem("name: A plus B\nsolutions: {sum.py: main}", files=files)
    package, notes = export(project)
    names = {"problem.en.md", "problem.ru.md", "my_sum.png", "b.png"}
    assert set(public_files(package)) == {f"statement/{name}" for name in names}
    text = package["statement/problem.en.md"].decode()
    assert 'Add. `<!-- kept -->` ![A sum](my_sum.png) <img src="b.png">' in text
    assert SECRET not in text
    assert "{{" not in text
    assert "../up.png is not in the problem's folder" in notes
    assert yaml.safe_load(package["problem.yaml"])["name"] == {"en": "A plus B", "ru": "Суммы"}


def test_a_latex_statement_takes_its_parts_and_the_subtasks(project):
    files = {
        "statement.tex": f"Add 5\\% more. % {SECRET} \\input{{notes}}\n\\input{{parts/story}}\n",
        "parts/story.tex": "\\includegraphics[width=3cm]{art/sum}\\input{parts/story}\n{{samples}}",
        "notes.tex": SECRET,
        "art/sum.png": PNG,
    }
    spec = "name: A & B\ngroups:\n  a_1: {points: 100, description: $a<9$ & more, tests: [data/*.in]}\n"
    project.problem(spec + "solutions: {sum.py: main}", files=files)
    public = public_files(export(project)[0])
    lines = public.pop("statement/problem.en.tex").decode().splitlines()
    assert lines[:3] == [r"\problemname{A \& B}", r"Add 5\% more. %", r"\input{story.tex}"]
    assert r"\item Subtask a\_1. Points: 100; $a<9$ \& more" in lines
    assert public == {
        "statement/story.tex": b"\\includegraphics[width=3cm]{sum.png}\\input{story.tex}\n",
        "statement/sum.png": PNG,
    }


def test_a_whole_latex_document_keeps_only_its_macros_and_what_it_prints(project):
    statement = r"""
        \documentclass{article}
        \newcommand{\set}[1]{\{
          {#1}\}}
        \begin{document}
        $a \iff b$ \iffalse \ifx a\else\fi \input{notes} \else shown \fi
        \begin{comment} hidden \end{comment}
        \end{document}
        hidden
    """
    files = {"statement.tex": statement, "notes.tex": SECRET}
    project.problem("solutions: {sum.py: main}", files=files)
    (text,) = public_files(export(project)[0]).values()
    assert b" ".join(text.split()) == (
        rb"\problemname{sum} \newcommand{\set}[1]{\{ {#1}\}} $a \iff b$ \iftrue shown \fi"
    )


def test_a_secret_among_the_attachments_is_refused(project):
    project.problem("solutions: {sum.py: main}", files={"attachments/example.txt": "1 2\n"})
    ran = project.judge("export", "sum", "--out", "sum.zip")
    assert (ran.code, "would hold the secret test data/2" in ran.err) == (2, True)
