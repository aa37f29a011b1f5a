"""`judge generate`."""

from pathlib import Path

from judge.cli.context import Context
from judge.stress.generating import GenerateRequest, generate_tests
from judge.units import counted


def main(context: Context) -> int:
    options, screen = context.options, context.screen
    assert options.problem is not None and options.out is not None
    request = context.build_request(GenerateRequest)
    tests, seed = context.perform(generate_tests, request)
    if options.verbose:
        for test in tests:
            screen.print_line(f"{test.name}  {test.origin}")
    ending = f" (seed {seed})" if request.random else ""
    screen.print_line(f"Wrote {counted(len(tests), 'test')} to {Path(request.out)}{ending}")
    return 0
