"""`judge generate`."""

from pathlib import Path

from judge.cli.context import Context
from judge.core.judging.cases import build_cases
from judge.files.destinations import make_writable_folder
from judge.files.out_folder import OutFolder
from judge.files.ownership import refuse_replacing
from judge.stress.random_tests import build_random_cases
from judge.units import counted


def main(context: Context) -> int:
    options = context.options
    (problem,) = context.read_problems([options.problem])
    make_writable_folder(out := Path(options.out or ""))
    cases = (
        build_random_cases(context.runner, problem, options.random, context.seed)
        if options.random
        else build_cases(context.runner, problem)
    )
    context.progress.end()
    files = {out / f"{case.test.name}.in": case.input for case in cases}
    files |= {out / f"{case.test.name}.ans": case.answer for case in cases}
    folder = OutFolder(out, context.store)
    if obstacle := folder.find_obstacle(files):
        raise refuse_replacing(obstacle)
    folder.write(files)
    for case in cases if options.verbose else ():
        context.screen.print_line(f"{case.test.name}  {case.test.origin}")
    seed = f" (seed {context.seed})" if options.random else ""
    context.screen.print_line(f"Wrote {counted(len(cases), 'test')} to {out}{seed}")
    return 0
