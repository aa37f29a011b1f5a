"""Turns one of our problems into the files of a package that another system judges as we do."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from judge.export.attachments import make_attachments
from judge.export.data import make_dialogue_files, make_settings_files, make_test_files
from judge.export.files import File, Target
from judge.export.graders import make_grader_files
from judge.export.layout import lay_out
from judge.export.metadata import make_metadata_files
from judge.export.statement import Statements, WordsIn
from judge.export.submissions import Submission, make_submission_files
from judge.export.validators import make_input_validators, make_output_validator
from judge.languages.programs import Programs
from judge.model import Case, Interactive, Problem, Sample
from judge.problems.package import Package


class Export:
    """Holds all of a package but its tests and submissions. `notes` says what it cannot express."""

    def __init__(
        self,
        problem: Problem,
        cases: Sequence[Case],
        samples: Sequence[Sample],
        target: Target,
        programs: Programs,
        words_in: WordsIn,
    ) -> None:
        package, store = Package(Path(problem.path), programs), programs.store
        self.notes = package.notes
        self.layout = lay_out(problem)
        self._problem = problem
        self._cases = cases
        self._target = target
        self._store = store
        statements = Statements(problem, package, words_in)
        folder = "problem_statement" if target == "domjudge" else "statement"
        self._files = [
            *make_metadata_files(problem, target, statements.names, self.notes),
            *((f"{folder}/{name}", content) for name, content in statements.files.items()),
            *make_attachments(problem, samples, cases, programs),
            *make_settings_files(problem, self.layout, target),
            *make_input_validators(problem, cases, store, self.notes),
            *make_output_validator(problem, target, store),
            *make_grader_files(problem, store, self.notes),
        ]
        if isinstance(problem.task, Interactive):
            self._files += make_dialogue_files(problem, samples, package)

    def add_file(self, name: str, content: bytes) -> None:
        self._files.append((name, content))

    def files(self, submissions: Sequence[Submission]) -> Iterator[File]:
        yield from self._files
        yield from make_test_files(self.layout, self._cases, self._store)
        yield from make_submission_files(self._problem, submissions, self._target, self._store)
