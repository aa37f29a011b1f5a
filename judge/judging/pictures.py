"""Has a problem's visualizer draw the failures that a report shows."""

from collections.abc import Sequence

from judge.engines.runner import JobRunner
from judge.errors import JudgeError
from judge.execution.jobs import Visualize
from judge.model import Digest, Illustration, JudgedSolution, Progress
from judge.model.pictures import find_picture_key

MOST_PICTURES = 150
_MOST_FOR_ONE_SOLUTION = 3


def illustrate(
    runner: JobRunner, judged: Sequence[JudgedSolution], progress: Progress
) -> tuple[dict[tuple[Digest, Digest], Illustration], list[JudgeError]]:
    """Returns pictures by input and output. Everyone's first failure comes before a second."""
    jobs: dict[tuple[Digest, Digest], Visualize] = {}
    drawable = [(one.problem, one.judgement.failures) for one in judged]
    for turn in range(_MOST_FOR_ONE_SOLUTION):
        for problem, failures in drawable:
            test = failures[turn] if turn < len(failures) else None
            if problem.visualizer and test and test.input and test.output and test.answer:
                key = find_picture_key(problem, test)
                output = key[1] or runner.store.add(b"")
                jobs[key] = Visualize(problem.visualizer, test.input, output, test.answer)
    pictures, errors = {}, []
    progress.begin("drawing", min(len(jobs), MOST_PICTURES))

    def draw(key: tuple[Digest, Digest]) -> None:
        try:
            pictures[key] = runner.run(jobs[key])
        except JudgeError as error:  # a picture bears on no verdict
            errors.append(error)
        progress.advance()

    runner.map(draw, list(jobs)[:MOST_PICTURES])
    return pictures, errors
