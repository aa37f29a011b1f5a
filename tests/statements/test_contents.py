"""What the spec adds to a statement, and where it goes."""

import re
import subprocess
import sys

import pytest

from judge.units import name_letter


def is_in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text)


def test_limits_and_samples_come_from_the_spec(write_problem, render):
    spec = "limits: {time: 1.5s, memory: 64MiB, languages: {python: 4s}}\nio: {input: a.in, output: a.out}\n"
    write_problem("# Adding\n\nAdd $a^2$.\n\n## Notes\n\nEasy.\n", spec=spec)
    page = render()
    assert is_in_order(
        page.text,
        "Adding Time limit 1.5 s (Python: 4 s) Memory limit 64 MiB Input a.in Output a.out",
        "Sample input 1 20 22 Sample output 1 42 Notes",
    )
    assert "<msup>" in page.markup
    assert "2 2" not in page.text, "a secret test is shown"
    assert not page.warnings


def test_subtasks_show_bounds_descriptions_and_needs(project, render):
    assert project.judge("new", "pairs", "--kind", "subtasks").code == 0
    spec = project.folder / "problems/pairs/problem.yaml"
    spec.write_text(re.sub(r"\bn: 100\b", "n: 100000", spec.read_text()))
    assert is_in_order(
        render().text,
        "Scoring Subtask Points Constraints Requires",
        "small 30",
        r"n \le 10^{5}",
        "binary 20",
        r"0 \le a \le 1",
        "full 50 No further constraints small, binary",
        "Sample input 1",
    )


def test_placeholders_put_samples_and_subtasks_in_their_place(write_problem, render):
    spec = """\
groups:
  easy: {points: 40, description: "*Even* $a$", tests: [samples/*.in]}
  hard: {points: 60, tests: [data/*.in]}
"""
    statement = "One\n{{nextsample}}\nTwo\n\n{{subtasks}}\n\nThree\n\n{{samples}}\n\n`{{samples}}` {{sampels}}\n"
    write_problem(statement, spec=spec, files={"samples/2.in": "5 6\n", "samples/2.ans": "11\n"})
    page = render()
    assert is_in_order(
        page.text, "One", "20 22", "Two", "easy 40 Even", "Three", "5 6", "{{samples}}"
    )
    assert page.text.count("20 22") == 1
    assert "statement.md:11: {{sampels}} is shown as it is" in page.warnings


@pytest.mark.parametrize(
    "shown",
    [
        "## Sample\n\n| Input | Output |\n|---|---|\n| `20 22` | `42` |\n",
        "### Sample 1\n\nInput:\n\n```\n20 22\n```\n\nOutput:\n\n```\n42\n```\n",
    ],
    ids=["table", "blocks"],
)
def test_a_sample_that_is_written_out_is_not_shown_twice(write_problem, render, shown):
    write_problem(f"Add.\n\n{shown}", files={"samples/2.in": "5 6\n", "samples/2.ans": "11\n"})
    text = render().text
    assert text.count("20 22") == 1
    assert "Sample input 2 5 6" in text


@pytest.mark.parametrize(
    "statement",
    [
        "For `20 22`, print `42`.\n",
        "The till shows\n\n```\n42\n```\n\nafter you type\n\n```\n20 22\n```\n",
        "Add.\n\n## Sample explanation\n\nHere `20 22` makes `42`.\n",
    ],
    ids=["in a line", "in the story", "in an explanation"],
)
def test_a_sample_that_is_only_mentioned_is_shown(write_problem, render, statement):
    write_problem(statement)
    assert "Sample input 1 20 22" in render().text


def test_each_kind_of_task_shows_its_rules(project, render):
    for kind in ("function", "interactive", "output-only"):
        assert project.judge("new", kind, "--kind", kind).code == 0
    function, interactive, output_only = re.split(r'<article id="problem.', render().markup)[1:]
    assert "is_palindrome" in function
    assert "Python, JavaScript" in function
    assert "Returned value 1" in function
    assert '<pre class="input"><code>higher</code>' in interactive
    assert '<pre class="output"><code>5</code>' in interactive
    assert "Sample input" not in interactive, "the interactor's secret is shown"
    assert "Smaller is better" in output_only
    assert "Time limit" not in output_only


def test_a_long_sample_is_cut_with_a_warning(write_problem, render):
    write_problem("Add.\n", files={"samples/1.in": "7\n" * 500})
    page = render()
    assert page.text.count("7") == 200
    assert "samples/1 is cut short" in page.warnings


def test_a_translation_is_chosen_and_labelled_in_its_language(write_problem, render):
    write_problem("# Sum\n\nAdd.\n", files={"statement.ru.md": "# Сумма\n\nСложите.\n"})
    assert render("--lang", "ru").text.startswith("Сумма Ограничение по времени 2 с")
    page = render("--lang", "de")
    assert page.text.startswith("Sum Time limit")
    assert "no translation into de" in page.warnings


def test_files_as_windows_saves_them(write_problem, render):
    text = "# Сумма\r\n\r\nДаны два целых числа. Найдите их сумму и выведите её на экран.\r\n"
    write_problem(text.encode("cp1251"), id="old")
    write_problem(text.encode("utf-8-sig"), id="marked")
    page = render()
    assert page.text.count("Даны два целых числа.") == 2
    assert re.fullmatch(r"warning: problems/old/statement.md: it is not UTF-8.*", page.warnings)


def test_bad_requests_get_clear_errors(project):
    project.problem()
    ran = project.judge("statement", "--out", "a.html")
    assert (ran.code, "sum has no statement" in ran.err) == (2, True)
    ran = project.judge("statement", "--out", "a.docx")
    assert (ran.code, "must name an .html or a .pdf" in ran.err) == (2, True)
    assert not list(project.folder.glob("a.*"))


def test_a_missing_extra_is_named(project, write_problem, monkeypatch):
    write_problem("Add.\n")
    monkeypatch.setitem(sys.modules, "typst", None)
    ran = project.judge("statement", "--out", "a.pdf")
    assert ran.code == 2
    assert "pip install 'judge-harness[statements]'" in ran.err


def test_the_command_loads_its_extra_only_when_it_renders():
    script = (
        "import sys, judge.cli.statement; print({'typst', 'nh3', 'pypandoc'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "set()\n"


def test_letters_go_on_past_z():
    assert [name_letter(index) for index in (0, 25, 26, 52)] == ["A", "Z", "AA", "BA"]
