"""Builds the data for the dialog that opens on a click.

Each text stands once in a table, and is named by its index, since many failures share it.
"""

import json
from collections.abc import Iterable, Iterator, Mapping, Sequence

from judge.model import Digest, Illustration, JudgedSolution, Problem, Program, TestResult, Verdict
from judge.model.pictures import find_picture_key, is_output_checked
from judge.reports import failures
from judge.reports.groups import describe_groups
from judge.reports.page.excerpts import quote_failure
from judge.reports.safe import printable, printable_lines
from judge.scores import show_score

Pictures = Mapping[tuple[Digest, Digest], Illustration]

_MOST_SOURCE_BYTES = 40_000
_MOST_SOURCE_FILES = 10
_JSON = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class Details:
    def __init__(self, read: failures.Read, pictures: Pictures) -> None:
        self._read = read
        self._pictures = pictures
        self._texts: dict[str, int] = {}
        self._sections_cache: dict[object, list[list[object]]] = {}

    def encode(self, submissions: Sequence[JudgedSolution]) -> dict[str, Iterable[str]]:
        """Returns the items of two JSON arrays. Every file is read before it returns."""
        described = list(_encode_each(map(self._describe_submission, submissions)))
        return {"submissions": described, "texts": _encode_each(self._texts)}

    def _intern(self, text: str) -> int:
        return self._texts.setdefault(text, len(self._texts))

    def _describe_submission(self, judged: JudgedSolution) -> dict[str, object]:
        solution, problem, judgement = judged.solution, judged.problem, judged.judgement
        program = solution.program
        language = program.language.name if program else ""
        facts = [
            problem.id,
            solution.path if solution.contestant else "",
            judgement.standard or language,
            f"{show_score(judged.score)} of {show_score(problem.full_score)} points",
            *judgement.notes,
        ]
        log = failures.compiler_lines(judgement.compiler_output, solution, 60)
        files = _list_own_files(problem, program)[:_MOST_SOURCE_FILES] if program else []
        columns = {test.name: column for column, test in enumerate(judgement.tests)}
        described = {
            "title": printable(solution.contestant or solution.name),
            "verdict": judged.shown_verdict,
            "facts": [printable(fact) for fact in facts if fact],
            "missed": printable(failures.describe_misses(judged)) if judged.missed else "",
            "groups": list(map(printable, describe_groups(judgement, judged.taken_from))),
            "message": "" if judgement.tests else printable(judgement.message),
            "compiler": self._intern("\n".join(log)),
            "sources": [
                (printable(name if len(files) > 1 else solution.name), self._intern_source(digest))
                for name, digest in files
            ],
            "failures": [
                self._describe_failure(problem, columns[test.name], test)
                for test in _order_failures(judged)
            ],
        }
        return {key: value for key, value in described.items() if value not in ("", [])}

    def _describe_failure(self, problem: Problem, column: int, test: TestResult) -> list[object]:
        """Returns a list and not a dict, since a page may hold a hundred thousand failures."""
        return [
            column,
            self._intern(printable(test.name)),
            test.verdict,
            self._intern(printable(test.message)),
            self._quote_test(test),
            self._describe_picture(problem, test),
        ]

    def _describe_picture(self, problem: Problem, test: TestResult) -> tuple[int, int] | None:
        if not (picture := self._pictures.get(find_picture_key(problem, test))):
            return None
        caption = picture.caption if is_output_checked(problem, test) else _tell_cause(test)
        return self._intern(picture.svg), self._intern(printable(caption))

    def _quote_test(self, test: TestResult) -> list[list[object]]:
        key = test.origin, test.input, test.answer, test.message, test.output, test.stderr
        if key not in self._sections_cache:
            how, origin = failures.describe_origin(test)
            sections = [(how, *origin), *quote_failure(test, self._read)]
            self._sections_cache[key] = [
                [label, *map(self._intern, texts)] for label, *texts in sections
            ]
        return self._sections_cache[key]

    def _intern_source(self, digest: Digest) -> int:
        source = self._read(digest)
        text = source[:_MOST_SOURCE_BYTES].decode(errors="replace")
        # Most sources have nothing to spell out, and one look at the whole is much quicker.
        is_plain = text.replace("\n", "").replace("\t", "").isprintable()
        lines = [text.rstrip("\n")] if is_plain else printable_lines(text)
        if len(source) > _MOST_SOURCE_BYTES:
            lines.append("(cut here)")
        return self._intern("\n".join(lines))


def _encode_each(values: Iterable[object]) -> Iterator[str]:
    """Without a `<`, no text can end the script element that holds it."""
    return (_JSON.encode(value).replace("<", "\\u003c") for value in values)


def _order_failures(judged: JudgedSolution) -> list[TestResult]:
    """Puts judge errors first, and then the failures that were not expected."""
    unexpected = {miss.test for miss in judged.missed}
    return sorted(
        judged.judgement.failures,
        key=lambda test: (test.verdict != Verdict.JE, test.name not in unexpected),
    )


def _tell_cause(test: TestResult) -> str:
    """A visualizer sees only files, so it cannot know why there is no output to draw."""
    cause = test.message if test.verdict == Verdict.WA else failures.MEANINGS[test.verdict]
    return f"Only the test is drawn, as no output was checked: {cause}."


def _list_own_files(problem: Problem, program: Program) -> list[tuple[str, Digest]]:
    graders = {file for grader in problem.graders.values() for file in grader.files}
    return [file for file in program.files if file not in graders]
