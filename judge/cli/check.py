"""`judge check`."""

from pathlib import Path

from judge.cli.context import Context
from judge.core.execution.jobs import Check
from judge.core.judging.cases import compute_answer, validate_input
from judge.errors import UsageError
from judge.files.reading import MAX_TEST_BYTES, add_test_file, read_bytes
from judge.model import Verdict
from judge.reports.screen import VERDICT_STYLES, Styled


def main(context: Context) -> int:
    options, screen, store = context.options, context.screen, context.store
    assert options.problem is not None and options.input is not None
    problem = context.workspace.read_problem(options.problem, context)
    input = add_test_file(store, Path(options.input))
    if options.output and not problem.task.has_plain_output:
        raise UsageError(f"{problem.id} is interactive or multi-pass: no output stands alone")
    output = options.output and store.add(read_bytes(Path(options.output), MAX_TEST_BYTES))
    answer = options.answer and add_test_file(store, Path(options.answer))
    if fault := validate_input(context.runner, problem, input):
        screen.print_line(Styled("invalid", "red"), f"  {options.input}: {fault}")
        return 1
    if not output:
        note = "" if problem.validators else " (the problem has no validator)"
        screen.print_line(Styled("valid", "green"), f"  {options.input}{note}")
        return 0
    assert problem.task.checker
    answer = answer or compute_answer(context.runner, problem, input)
    outcome = context.runner.run(Check(problem.task.checker, input, output, answer))
    verdict = Styled(outcome.verdict, VERDICT_STYLES[outcome.verdict])
    screen.print_line(verdict, f"  {outcome.message or options.output}")
    return 0 if outcome.verdict == Verdict.AC else 1
