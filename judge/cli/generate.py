"""`judge generate`."""

from pathlib import Path

from judge.cli.context import Context
from judge.cli.out_folder import OutFolder
from judge.cli.outputs import make_writable_folder
from judge.cli.ownership import refuse_replacing
from judge.units import counted


def main(context: Context) -> int:
    options = context.options
    (problem,) = context.read_problems([options.problem])
    make_writable_folder(out := Path(options.out or ""))
    with context.progress() as progress:
        cases = (
            context.session.draw_tests(problem, options.random, context.seed, progress)
            if options.random
            else context.session.build_tests(problem, progress)
        )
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
