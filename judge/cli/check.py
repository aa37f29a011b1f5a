"""`judge check`."""

from argparse import Namespace
from pathlib import Path

from judge.cli.context import Context
from judge.errors import UsageError
from judge.execution.jobs import Check
from judge.formats.files import MOST_TEST_BYTES, add_test_file, read_bytes
from judge.grading.cases import answer_to, fault_of
from judge.model import Verdict
from judge.reports.screen import VERDICT_STYLES, Styled


def main(options: Namespace) -> int:
    with Context(options) as context:
        screen, store = context.screen, context.store
        problem = context.workspace.problem(options.problem)
        input = add_test_file(store, Path(options.input))
        if options.output and problem.is_dialogue:
            raise UsageError(f"{problem.id} is interactive or multi-pass: no output stands alone")
        output = options.output and store.add(read_bytes(Path(options.output), MOST_TEST_BYTES))
        answer = options.answer and add_test_file(store, Path(options.answer))
        engine = context.engine([problem.path])
        if fault := fault_of(engine, problem, input):
            screen.line(Styled("invalid", "red"), f"  {options.input}: {fault}")
            return 1
        if not output:
            note = "" if problem.validators else " (the problem has no validator)"
            screen.line(Styled("valid", "green"), f"  {options.input}{note}")
            return 0
        outcome = engine.run(
            Check(problem.checker, input, output, answer or answer_to(engine, problem, input))
        )
        screen.line(
            Styled(outcome.verdict, VERDICT_STYLES[outcome.verdict]),
            f"  {outcome.message or options.output}",
        )
        return int(outcome.verdict != Verdict.AC)
