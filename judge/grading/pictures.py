"""Has a problem's visualizer draw the failures that a report shows."""

from collections.abc import Sequence

from judge.engines.engine import Engine
from judge.errors import JudgeError
from judge.execution.jobs import Visualize
from judge.model import Digest, Illustration, Progress, Submission

MOST_PICTURES = 150
_MOST_FOR_ONE_SOLUTION = 3


def illustrate(
    engine: Engine, submissions: Sequence[Submission], progress: Progress
) -> tuple[dict[tuple[Digest, Digest], Illustration], list[JudgeError]]:
    """By input and output. Everyone's first failure comes before anyone's second."""
    wanted = [
        (turn, Visualize(tool, case.input, outcome.output, case.answer))
        for submission in submissions
        if (tool := submission.problem.visualizer)
        for turn, (case, outcome) in enumerate(submission.failures[:_MOST_FOR_ONE_SOLUTION])
        if outcome.output
    ]
    jobs = {(job.input, job.output): job for _, job in sorted(wanted, key=lambda each: each[0])}
    pictures, errors = {}, []
    progress.begin("drawing", min(len(jobs), MOST_PICTURES))

    def draw(job: Visualize) -> None:
        try:
            pictures[job.input, job.output] = engine.run(job)
        except JudgeError as error:  # a picture bears on no verdict
            errors.append(error)
        progress.advance()

    engine.each(draw, list(jobs.values())[:MOST_PICTURES])
    return pictures, errors
