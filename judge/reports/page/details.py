"""Builds the data for the dialog that opens on a click.

Each text stands once in a table, and is named by its index, since many failures share it.
"""

import json
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from judge.model import Digest, Illustration, JudgedSolution, Problem, TestResult, Verdict
from judge.model.pictures import (
    MAX_FOR_ONE_SOLUTION,
    MAX_PICTURES,
    find_picture_key,
    is_drawable,
    is_output_checked,
)
from judge.quoting import printable, printable_lines
from judge.reports import failures
from judge.reports.groups import describe_groups
from judge.reports.page.excerpts import quote_failure
from judge.scores import show_score

Pictures = Mapping[tuple[Digest, Digest], Illustration]

_MAX_SOURCE_BYTES = 40_000
_MAX_SOURCE_FILES = 10
_PICTURES_STOP = (
    f"No picture: they stop at {MAX_FOR_ONE_SOLUTION} for each solution that counts, "
    f"and at {MAX_PICTURES} in all."
)
_JSON = json.JSONEncoder(separators=(",", ":"), check_circular=False)


class DialogData:
    def __init__(
        self, read: failures.Read, pictures: Pictures, tried: Container[tuple[Digest, Digest]]
    ) -> None:
        """`tried` has the pictures that were within the limits, whether or not they came out."""
        self._read = read
        self._pictures = pictures
        self._tried = tried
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
        path = solution.path if solution.contestant else ""
        facts = [
            problem.id,
            "the best of several attempts" if judged.taken_from else path,
            judgement.standard or language,
            f"{show_score(judged.score)} of {show_score(problem.full_score)} points",
            *judgement.notes,
        ]
        log = failures.compiler_lines(judgement.compiler_output, solution, 60)
        columns = {test.name: column for column, test in enumerate(judgement.tests)}
        described = {
            "title": printable(solution.contestant or solution.name),
            "verdict": judged.shown_verdict,
            "facts": [printable(fact) for fact in facts if fact],
            "missed": printable(failures.describe_misses(judged)) if judged.missed else "",
            "groups": list(map(printable, _describe_parts(judged))),
            "message": "" if judgement.tests else printable(judgement.message),
            "compiler": self._intern("\n".join(log)),
            "sources": [
                (printable(title), self._intern_source(digest))
                for title, digest in _list_sources(judged)
            ],
            "failures": [
                self._describe_failure(judged, columns[test.name], test)
                for test in _order_failures(judged)
            ],
        }
        return {key: value for key, value in described.items() if value not in ("", [])}

    def _describe_failure(
        self, judged: JudgedSolution, column: int, test: TestResult
    ) -> list[object]:
        """Returns a list and not a dict, since a page may hold a hundred thousand failures."""
        attempt = judged.failed_by.get(test.name)
        return [
            column,
            self._intern(printable(f"{test.name}, in {attempt.path}" if attempt else test.name)),
            test.verdict,
            self._intern(printable(test.message)),
            self._quote_test(test),
            self._describe_picture(judged.problem, test),
        ]

    def _describe_picture(self, problem: Problem, test: TestResult) -> tuple[int, int] | None:
        """Returns the image and its caption. Past the limits, the image is empty."""
        if not (picture := self._pictures.get(key := find_picture_key(test))):
            is_past_limits = is_drawable(problem, test) and key not in self._tried
            return (self._intern(""), self._intern(_PICTURES_STOP)) if is_past_limits else None
        caption = picture.caption if is_output_checked(test) else _tell_cause(test)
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
        lines = printable_lines(source[:_MAX_SOURCE_BYTES].decode(errors="replace"))
        if len(source) > _MAX_SOURCE_BYTES:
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


def _describe_parts(judged: JudgedSolution) -> list[str]:
    """Attempts often share a name, so they go by their paths."""
    taken_from = {part: one.path for part, one in judged.taken_from.items()}
    if not judged.problem.takes_outputs:
        return describe_groups(judged.judgement, taken_from)
    outputs = [f"{output}: from {path}" for output, path in taken_from.items()]
    return describe_groups(judged.judgement, {}) + outputs


def _list_sources(judged: JudgedSolution) -> Iterator[tuple[str, Digest]]:
    """Yields titled files: its own, or those of each attempt that it combines."""
    graders = {file for grader in judged.problem.graders.values() for file in grader.files}
    combined = {one.path: one for one in (*judged.taken_from.values(), *judged.failed_by.values())}
    for title, attempt in (combined or {judged.solution.name: judged.solution}).items():
        sent = attempt.program.files if attempt.program else ()
        files = [file for file in sent if file not in graders][:_MAX_SOURCE_FILES]
        prefix = f"{title}, " if combined else ""
        yield from ((prefix + name if len(files) > 1 else title, file) for name, file in files)
