"""Compares the bounds that a problem's statement gives with those that its validator keeps."""

from functools import partial

from msgspec.structs import replace

from judge.audit.context import AuditContext
from judge.core.judging.cases import ask_validators
from judge.errors import UsageError
from judge.guess.disagreements import Disagreement, compare_bounds, match_layout
from judge.guess.statement.reading import parse_statement
from judge.statements.reading.finding import has_statement, read_statement

_MAX_SAMPLES, _MAX_SAMPLE_BYTES = 5, 5000


def find_disagreements(context: AuditContext) -> list[Disagreement]:
    problem, programs = context.problem, context.runner.workspace.programs
    if problem.function or not (context.has_validator and has_statement(problem, programs)):
        return []
    try:
        statement = parse_statement(read_statement(problem, programs).text)
    except UsageError as error:
        context.skip(f"the statement cannot be read: {error.message}", partly=True)
        return []
    if not any(sentence.relations for sentence in statement.list_about_input()):
        return []
    validate = partial(_ask_each_validator, context)
    samples = [
        text.decode(errors="replace") for text in _read_samples(context) if not validate(text)
    ]
    if not samples or not (guess := match_layout(samples, statement)):
        context.skip("the statement's names could not be matched with a sample", partly=True)
        return []
    return compare_bounds(guess, statement, validate, samples[0])


def _ask_each_validator(context: AuditContext, text: bytes) -> str:
    """One validator's objection must not hide that of another, which may be about the bound.

    A package may give its validators the bounds group by group. The largest test has the widest.
    """
    context.progress.advance()
    problem = context.problem.for_test(context.smallest_first[-1].test)
    alone = (replace(problem, validators=(validator,)) for validator in problem.validators)
    return "".join(ask_validators(context.runner, one, text) for one in alone)


def _read_samples(context: AuditContext) -> list[bytes]:
    size = context.store.size
    small = [case for case in context.smallest_first if 0 < size(case.input) <= _MAX_SAMPLE_BYTES]
    chosen = [case for case in small if case.test.sample] or small
    return [context.store.read(case.input) for case in chosen[:_MAX_SAMPLES]]
