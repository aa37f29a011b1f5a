"""A judgement says in fields, and not only in words, where an output is wrong and who is told."""

import msgspec
import pytest

from judge import Judgement, contestant_view
from judge.model.pictures import is_output_checked
from support.sharing import open_judge

NAMES_THE_FILE = """
    from checkers import checker

    @checker
    def check(inp, out, ans):
        if out.int() != ans.int():
            out.reject("sum.out has another sum than output line 7 should")
"""


def judge_source(source):
    with open_judge() as judge:
        return judge.submit("sum", source=source, language="python").result()


@pytest.mark.parametrize(
    ("checker", "position"), [("tokens", (2, 1, 0)), ("lines", (1, 0, 1)), ("check.py", (2, 1, 0))]
)
def test_the_position_comes_from_the_checker(project, checker, position):
    project.problem(f"checker: {checker}", files={"check.py": NAMES_THE_FILE})
    judgement = judge_source("print(); print(9)")
    assert judgement.failures[0].position == position
    assert msgspec.json.decode(msgspec.json.encode(judgement), type=Judgement) == judgement
    assert contestant_view(judgement).failures[0].position is None


def test_a_message_that_names_the_output_file_does_not_make_it_missing(project):
    spec = "checker: check.py\nio: {input: sum.in, output: sum.out}"
    project.problem(spec, files={"check.py": NAMES_THE_FILE})
    (wrong,) = judge_source("open('sum.out', 'w').write('9')").failures
    (missing,) = judge_source("pass").failures
    assert "sum.out" in wrong.message
    assert is_output_checked(wrong)
    assert not is_output_checked(missing)


def test_a_contestant_gets_a_note_without_its_advice_to_the_setter(project):
    project.problem()
    judgement = judge_source("print('Sum:', sum(map(int, input().split())))")
    assert "checker: ending" in judgement.notes[0]
    assert contestant_view(judgement).notes == (
        "the answer is right, but a prompt or a label is printed before it: print only the answer.",
    )
