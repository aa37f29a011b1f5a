"""Which picture belongs to a failure."""

from judge.model.judgement import TestResult
from judge.model.problem import Problem, Verdict
from judge.model.programs import Digest
from judge.model.tasks import Batch


def find_picture_key(problem: Problem, test: TestResult) -> tuple[Digest, Digest]:
    """Returns the input and the output to draw.

    An output that was never checked is left out: however right or broken it looks, it is not why
    the run failed.
    """
    output = test.output if is_output_checked(problem, test) else None
    return test.input or "", output or ""


def is_output_checked(problem: Problem, test: TestResult) -> bool:
    if test.verdict not in (Verdict.WA, Verdict.PA):
        return False
    # A missing output file is a WA too. Only its message, which names the file, tells it apart.
    task = problem.task
    wanted_file = task.io.output if isinstance(task, Batch) else ""
    return not (wanted_file and wanted_file in test.message)
