"""`judge generate`."""

from pathlib import Path

from judge.cli.context import Context
from judge.stress.generating import GenerateRequest, generate_tests
from judge.units import counted


def main(context: Context) -> int:
    screen, request = context.screen, context.build_request(GenerateRequest)
    tests, seed = context.perform(generate_tests, request)
    if context.options.verbose:
        for test in tests:
            screen.print_line(f"{test.name}  {test.origin}")
    ending = f" (seed {seed})" if request.random else ""
    screen.print_line(f"Wrote {counted(len(tests), 'test')} to {Path(request.out)}{ending}")
    return 0
