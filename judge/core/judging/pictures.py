"""Has a problem's visualizer draw the failures that a report shows."""

from collections.abc import Sequence
from itertools import islice

from judge.core.execution.jobs import Visualize
from judge.core.runner import Runner
from judge.errors import JudgeError
from judge.model import Digest, Illustration, JudgedSolution
from judge.model.pictures import MAX_PICTURES, list_wanted_pictures


def illustrate(
    runner: Runner, judged: Sequence[JudgedSolution]
) -> tuple[dict[tuple[Digest, Digest], Illustration], list[JudgeError]]:
    """Returns pictures by input and output."""
    jobs: dict[tuple[Digest, Digest], Visualize] = {}
    for key, (problem, test) in islice(list_wanted_pictures(judged).items(), MAX_PICTURES):
        assert problem.visualizer and test.input and test.answer
        output = key[1] or runner.store.add(b"")
        jobs[key] = Visualize(problem.visualizer, test.input, output, test.answer)
    pictures, errors = {}, []
    runner.progress.begin("drawing", len(jobs))

    def draw(key: tuple[Digest, Digest]) -> None:
        try:
            pictures[key] = runner.run(jobs[key])
        except JudgeError as error:  # a picture bears on no verdict
            errors.append(error)
        runner.progress.advance()

    runner.map(draw, list(jobs))
    return pictures, errors
