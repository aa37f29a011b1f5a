"""Completes a problem of pasted samples, from its statement and the other files beside them."""

import shlex
from pathlib import Path

from msgspec.structs import replace

from judge.core.judging.cases import ask_validators
from judge.core.runner import Runner
from judge.errors import UsageError
from judge.files.reading import find
from judge.guess import wording
from judge.guess.choosing import choose_guess
from judge.guess.statement.finding import read_statement
from judge.guess.statement.parsed import ParsedStatement
from judge.guess.statement.sections import Section
from judge.guess.writing.summary import summarize
from judge.guess.writing.validator import write_validator
from judge.model import Comparison, Problem, Program, Test, Tool
from judge.problems.native.spec import DEFAULT_CHECKING_MS
from judge.stress.request import StressRequest
from judge.stress.results import GuessedFormat
from judge.text import normalize_spaces

_VALIDATOR = "validator.py"
_CHECKER_HINTS = {
    wording.SEVERAL_ANSWERS: "give a --checker, as docs/problems.md shows",
    wording.TOLERANCE: "give the tolerance, as in --checker '{float: 1e-6}'",
}


def complete_problem(
    runner: Runner, problem: Problem, pasted: Problem | None, request: StressRequest
) -> tuple[Problem, GuessedFormat | None]:
    """Gives it the validator that lies beside the samples, or else one that is guessed.

    Raises UsageError rather than risk an illegal input, or a right output being called wrong.
    """
    workspace = runner.workspace
    folder = Path(pasted.path) if pasted else workspace.root
    samples = [*pasted.tests, *pasted.unanswered] if pasted else []
    statement = read_statement(workspace, folder, request.statement)
    if problem.main and not request.checker and problem.task.checker == Comparison():
        checker = _choose_checker(runner, statement)
        problem = replace(problem, task=replace(problem.task, checker=checker))
    if samples and not request.statement and (path := find(folder, _VALIDATOR)):
        return _add_own_validator(runner, problem, samples, path), None
    runner.progress.begin("guessing the input format", None)
    choice = choose_guess(runner, problem, samples, statement)
    if objections := choice.list_objections():
        message, lines = objections[0]
        raise UsageError(message, None, _advise(statement, request, folder), "\n".join(lines))
    program = workspace.programs.add_lone_source(_VALIDATOR, write_validator(choice.guess).encode())
    guessed = GuessedFormat(choice.origin, summarize(choice.guess), choice.guess.has_statement)
    return _with_validator(problem, program), guessed


def _choose_checker(runner: Runner, statement: ParsedStatement) -> Comparison:
    checker = Comparison()
    for sentence in (one for one in statement.sentences if one.section is Section.OUTPUT):
        if sentence.says(wording.LETTER_CASE):
            checker = Comparison("yesno")
        elif pattern := next(filter(sentence.says, _CHECKER_HINTS), None):
            raise UsageError(
                "the statement accepts more than one output, so a difference may be no fault",
                hint=f"{_CHECKER_HINTS[pattern]}; or --checker tokens to compare them anyway",
                detail=sentence.quotation,
            )
    if checker != Comparison():
        runner.progress.note("letter case is ignored in the output, as the statement says")
    return checker


def _add_own_validator(
    runner: Runner, problem: Problem, samples: list[Test], path: Path
) -> Problem:
    problem = _with_validator(problem, runner.workspace.programs.read_tool(path))
    texts = (runner.store.read(one.input) for one in samples if isinstance(one.input, str))
    objections = [ask_validators(runner, problem, normalize_spaces(text)) for text in texts]
    if all(objections):
        hint = "correct it, or if it is another problem's, give it another name"
        raise UsageError(f"{path} refuses the samples: {objections[0]}", hint=hint)
    runner.progress.note(f"the inputs come from {path}")
    return problem


def _with_validator(problem: Problem, program: Program) -> Problem:
    return replace(problem, validators=(Tool("api", program, DEFAULT_CHECKING_MS),))


def _advise(statement: ParsedStatement, request: StressRequest, folder: Path) -> str:
    command = ["judge", "infer", request.names[0], "--out", str(folder / _VALIDATOR)]
    again = "try again"
    if request.statement:
        command += ["--statement", request.statement]
        again += " without --statement"
    editing = f"run `{shlex.join(command)}`, correct that file, and {again}"
    if statement.sentences:
        return f"if it is the statement of these samples, {editing}"
    return f"paste the statement into statement.txt, or another sample into 2.in; or {editing}"
