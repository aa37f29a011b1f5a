"""The files under attachments/, which contestants may download."""

from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from judge.export.files import File, claim_name, sanitize_name
from judge.files.zips import make_zip
from judge.handout.attachments import read_attachments
from judge.handout.gathering import gather_files
from judge.languages.programs import Programs
from judge.model import Case, Interactive, Problem, Sample


def make_attachments(
    problem: Problem, samples: Sequence[Sample], cases: Sequence[Case], programs: Programs
) -> Iterator[File]:
    """The format allows no folders here, so a handout that needs them is attached as a zip."""
    handout = gather_files(problem, samples, cases, programs)  # it refuses to hold a secret
    own = read_attachments(problem, cases, programs)
    taken: set[str] = set()
    for name, content in own.items():
        if "/" not in name:
            path = PurePosixPath(sanitize_name(name))
            yield f"attachments/{claim_name(path.stem, path.suffix, taken)}", content
    is_needed = isinstance(problem.task, Interactive) or problem.handout.grader
    if is_needed or any("/" in name for name in own):
        yield f"attachments/{claim_name('handout', '.zip', taken)}", make_zip(handout.items())
