"""Gives pasted samples the validator that lies beside them, or one that is guessed."""

from pathlib import Path

from msgspec.structs import replace

from judge.core.judging.cases import ask_validators
from judge.core.runner import Runner
from judge.errors import UsageError
from judge.files.reading import find
from judge.guess import wording
from judge.guess.choosing import Choice, choose_guess
from judge.guess.statement.finding import find_statement
from judge.guess.statement.parsed import Sentence
from judge.guess.statement.sections import Section
from judge.guess.writing.summary import summarize
from judge.guess.writing.validator import write_validator
from judge.model import Comparison, Problem, Program, Tool
from judge.problems.native.spec import DEFAULT_CHECKING_MS
from judge.stress.request import StressRequest
from judge.stress.results import GuessedFormat
from judge.text import normalize_spaces


def add_own_validator(runner: Runner, problem: Problem, pasted: Problem) -> Problem:
    """Takes the validator.py beside the samples, which may be an edited guess."""
    if not (path := find(Path(pasted.path), "validator.py")):
        return problem
    own = _with_validator(problem, runner.workspace.programs.read_tool(path))
    inputs = (test.input for test in (*pasted.tests, *pasted.unanswered))
    texts = (normalize_spaces(runner.store.read(one)) for one in inputs if isinstance(one, str))
    objections = [ask_validators(runner, own, text) for text in texts]
    if all(objections):
        hint = "correct it, or if it is another problem's, give it another name"
        raise UsageError(f"{path} refuses the samples: {objections[0]}", hint=hint)
    runner.progress.note(f"the inputs come from {path}")
    return own


def add_guessed_validator(
    runner: Runner, problem: Problem, pasted: Problem | None, request: StressRequest
) -> tuple[Problem, GuessedFormat]:
    """Raises UsageError rather than have inputs tried that may be illegal."""
    workspace = runner.workspace
    folder = Path(pasted.path) if pasted else workspace.root
    statement = workspace.locate(request.statement) if request.statement else find_statement(folder)
    samples = [*pasted.tests, *pasted.unanswered] if pasted else []
    runner.progress.begin("guessing the input format", None)
    choice = choose_guess(runner, problem, samples, statement)
    for message, lines in choice.list_objections()[:1]:
        hint = _advise(choice, request, folder)
        raise UsageError(message, hint=hint, detail="\n".join(lines))
    if problem.main and not request.checker and problem.task.checker == Comparison():
        _require_one_answer(choice)
        if any(sentence.says(wording.LETTER_CASE) for sentence in _list_about_output(choice)):
            runner.progress.note("letter case is ignored in the output, as the statement says")
            problem = replace(problem, task=replace(problem.task, checker=Comparison("yesno")))
    source = write_validator(choice.guess).encode()
    program = workspace.programs.add_lone_source("validator.py", source)
    guessed = GuessedFormat(
        choice.origin, summarize(choice.guess), bool(choice.statement.sentences)
    )
    return _with_validator(problem, program), guessed


def _with_validator(problem: Problem, program: Program) -> Problem:
    return replace(problem, validators=(Tool("api", program, DEFAULT_CHECKING_MS),))


def _advise(choice: Choice, request: StressRequest, folder: Path) -> str:
    flag = f" --statement {request.statement}" if request.statement else ""
    editing = (
        f"run `judge infer {request.names[0]}{flag} --out {folder / 'validator.py'}`, "
        "correct that file, and try again"
    )
    if choice.statement.sentences:
        return f"if it is the statement of these samples, {editing}"
    return f"paste the statement into statement.txt, or another sample into 2.in; or {editing}"


def _list_about_output(choice: Choice) -> list[Sentence]:
    return [one for one in choice.statement.sentences if one.section is Section.OUTPUT]


def _require_one_answer(choice: Choice) -> None:
    """A right output that is not the brute force's must not be reported as wrong."""
    hints = {
        wording.SEVERAL_ANSWERS: "give a --checker, as docs/problems.md shows",
        wording.TOLERANCE: "give the tolerance, as in --checker '{float: 1e-6}'",
    }
    for sentence in _list_about_output(choice):
        for pattern, hint in hints.items():
            if sentence.says(pattern) and not sentence.says(wording.LETTER_CASE):
                raise UsageError(
                    "the statement accepts more than one output, so a difference may be no fault",
                    hint=f"{hint}; or --checker tokens to compare them anyway",
                    detail=sentence.quotation,
                )
