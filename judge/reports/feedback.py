"""Writes a text for each contestant, with nothing of anyone else's and no secret test's data."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec.structs import replace

from judge.model import JudgedSolution, Judgement, Verdict, contestant_view
from judge.model.classes import Gradebook, Mark, Standing
from judge.quoting import printable
from judge.reports import failures, groups
from judge.scores import show_score

_LONGEST_NAME_BYTES = 150
_DEVICES = re.compile(r"(?i)(con|prn|aux|nul|com[0-9]|lpt[0-9])(\..*)?")
_FIRST_LINE = re.compile(r"(.+): [0-9.?e+]+ of [0-9.e+]+ points\n")


def render(
    book: Gradebook, read: failures.Read, shows_tests: bool
) -> Iterator[tuple[str, str, str]]:
    """Yields each contestant, with their file's name and content."""
    left_out = defaultdict(list)
    for item in book.left_out:
        if not item.is_litter:
            left_out[item.contestant].append(f"  {item.path}: {item.reason}")
    rows = sorted(book.standings, key=lambda standing: standing.contestant)
    for row, name in zip(rows, name_files(row.contestant for row in rows), strict=True):
        lines = list(_describe_standing(book, row, read, shows_tests))
        if own := left_out[row.contestant]:
            lines += ["", "These files of yours were not graded:", *own]
        yield row.contestant, name, "".join(f"{printable(line)}\n" for line in lines)


def name_files(contestants: Iterable[str]) -> list[str]:
    """They go in the order of the contestants' names, since a late submission changes ranks."""
    taken: set[str] = set()
    return [_choose_file_name(contestant, taken) for contestant in sorted(contestants)]


def read_addressee(path: Path) -> str | None:
    """Returns the contestant that the file is for, if it starts as those of `render` do."""
    with open(path, encoding="utf-8", errors="replace") as file:
        found = _FIRST_LINE.fullmatch(file.readline(2000))
    return found[1] if found else None


def is_own_file(path: Path) -> bool:
    """Tells whether `render` gave this file, as its name and its first line show."""
    contestant = read_addressee(path)
    name = re.sub(r" \([0-9]+\)\.txt$", ".txt", path.name)
    return bool(contestant and _choose_file_name(contestant, set()) in (path.name, name))


def _describe_standing(
    book: Gradebook, row: Standing, read: failures.Read, shows_tests: bool
) -> Iterator[str]:
    total = row.total if row.is_settled else None
    yield f"{row.contestant}: {show_score(total)} of {show_score(book.full_marks)} points"
    if row.doubts:
        yield "Some of what you sent could not be graded. Your teacher will look at it."
    if row.note:
        yield f"From your teacher: {row.note}"
    for problem in book.problems:
        yield ""
        mark, worth = row.marks.get(problem.id, Mark(0)), book.worth_of(problem)
        marked = f"{show_score(mark.points)} of {show_score(worth)} points"
        marked += f" ({mark.note})" if mark.note else ""
        if not (judged := row.counted.get(problem.id)):
            state = "nothing was graded yet" if problem.id in row.doubts else "you sent no solution"
            yield f"{problem.id}: {marked if mark.note else state}"
            continue
        view = contestant_view(judged.judgement, shows_tests)
        points = f"{show_score(view.score)} of {show_score(view.max_score)} points"
        meaning = "refused" if judged.solution.breaks_rules else failures.MEANINGS[view.verdict]
        yield f"{problem.id}: {view.verdict} ({meaning}), {points}"
        others = [other for other in row.others if other.problem.id == problem.id]
        used = judged.taken_from.values()
        unused = [_describe_unused(other, book) for other in others if other.solution not in used]
        taken_from = {
            group: replace(one, name=one.path) for group, one in judged.taken_from.items()
        }
        if len({one.name for one in used}) == len({one.path for one in used}):
            taken_from = judged.taken_from  # their names tell them apart
        sections = [
            ("your mark", [marked] if marked != points else []),
            ("your file", [judged.solution.name]),
            ("groups", groups.describe_groups(view, taken_from) if view.tests else []),
            ("note", list(view.notes)),
            ("not used", unused),
            ("compiler", failures.compiler_lines(view.compiler_output, judged.solution, 60)),
            *_describe_failure(view, read),
        ]
        for label, texts in sections:
            for number, text in enumerate(texts):
                yield f"  {'' if number else label:<10}{text}"


def _describe_unused(attempt: JudgedSolution, book: Gradebook) -> str:
    solution = attempt.solution
    reason = solution.refusal if solution.breaks_rules else book.rule
    return f"{solution.name}: {attempt.verdict}; {reason}"


def _describe_failure(view: Judgement, read: failures.Read) -> list[failures.Section]:
    if view.score is None:
        return [("note", ["The judge could not finish this one. That is no fault of yours."])]
    if not view.failures:
        return [("why", [view.message] if view.message else [])]
    if view.tests[0].public_name:
        outputs = (test for test in view.tests if not test.is_public or test.verdict != Verdict.AC)
        return [
            (
                "outputs",
                [
                    f"{test.public_name}: {test.verdict}  {test.message}".rstrip()
                    for test in outputs
                ],
            )
        ]
    test = next((one for one in view.failures if one.name == view.failed_test), view.failures[0])
    number = f"{view.tests.index(test) + 1} of {len(view.tests)}"
    return [
        ("test", [f"{number}: {test.name}" if test.is_public else f"{number}, a secret one"]),
        ("why", [test.message] if test.message else []),
        *failures.quote_test(test, read, lines=20),
    ]


def _choose_file_name(contestant: str, taken: set[str]) -> str:
    """Returns a name that any system can hold, and that no other has in any letter case."""
    stem = re.sub(r"[^\w ()',.-]|^[ .-]|[ .]$", "_", contestant)
    stem = stem.encode()[:_LONGEST_NAME_BYTES].decode(errors="ignore")
    if _DEVICES.fullmatch(stem):
        stem = f"_{stem}"
    name = f"{stem}.txt"
    copy = 1
    while name.casefold() in taken:
        copy += 1
        name = f"{stem} ({copy}).txt"
    taken.add(name.casefold())
    return name
