"""Shows the report of `judge run`: a row per solution, then what went wrong, then a summary."""

import math
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby

from msgspec.structs import replace

from judge.model import MIB, JudgedSolution, Problem, TestResult, Verdict
from judge.quoting import excerpt
from judge.reports import failures, groups
from judge.reports.diagnoses import show_diagnosis
from judge.reports.screen import VERDICT_STYLES, Screen, Styled, count_columns, pad_to_width
from judge.scores import show_score
from judge.units import counted, show_bytes, show_time

Repeat = Callable[[JudgedSolution, TestResult | None], str]

_MARKS = {Verdict.AC: ".", Verdict.SKIP: "-", Verdict.JE: "!"}
_MAX_NAME_WIDTH = 48
_MIN_MARKS = 10
_MAX_PIPED_MARKS = 200
_FIXED_COLUMNS_WIDTH = 30
_SCORE_WIDTH = 7
_OUTPUT_LINES, _VERBOSE_OUTPUT_LINES = 40, 10_000
_MAX_OUTPUT_WIDTH = 2000
_RAN = "ran"
"""Stands in place of the verdict for a run that ended well, and has no answer to be checked by."""


def mark(verdict: Verdict) -> str:
    return _MARKS.get(verdict, verdict[0])


def show_title(screen: Screen, problem: Problem, details: str = "") -> None:
    name = "" if problem.name == problem.id else f"  {problem.name}"
    screen.print_line(Styled(problem.id, "bold"), name, Styled(details and f"  {details}", "dim"))


class RunReport:
    def __init__(self, screen: Screen, read: failures.Read, repeat: Repeat, verbose: bool) -> None:
        self._screen = screen
        self._read = read
        self._repeat = repeat
        self._verbose = verbose

    def show(self, submissions: Sequence[JudgedSolution], isolation: str, seconds: float) -> None:
        for _, group in groupby(
            submissions, lambda judged: (judged.problem.path, judged.problem.id)
        ):
            self._show_table(list(group))
        explained = set()
        for judged in submissions:
            for test in filter(_is_unchecked, judged.judgement.tests):
                self._show_output(judged, test)
            self._show_diagnosis_of_pass(judged)
            if judged.judgement.has_judge_error:
                # A broken checker fails everyone alike: once is enough.
                if judged.judgement.message not in explained:
                    self._explain(judged)
                explained.add(judged.judgement.message)
            elif judged.missed or (
                (self._verbose or judged.diagnosis)
                and judged.verdict not in (Verdict.AC, Verdict.SKIP)
            ):
                self._explain(judged)
        self._show_summary(submissions, isolation, seconds)

    def _show_table(self, submissions: list[JudgedSolution]) -> None:
        problem = submissions[0].problem
        names = [judged.solution.full_name for judged in submissions]
        if len(set(names)) < len(names):
            names = [judged.solution.path for judged in submissions]
        name_width = min(_MAX_NAME_WIDTH, max(map(count_columns, names)))
        has_points = problem.gives_partial_scores and all(group.tests for group in problem.groups)
        room = self._screen.width - name_width - _FIXED_COLUMNS_WIDTH
        sums = [groups.show_as_sum(judged.judgement) for judged in submissions]
        sum_width = max(map(len, sums)) + 3 if any(sums) else 0
        if has_points:
            room -= _SCORE_WIDTH + sum_width
        tests_per_mark = 1
        if self._screen.is_terminal or len(problem.tests) > _MAX_PIPED_MARKS:
            tests_per_mark = math.ceil(len(problem.tests) / max(_MIN_MARKS, room))
        show_title(self._screen, problem, _describe_problem(problem, tests_per_mark))
        if has_points and sum_width:
            self._screen.print_line(Styled(f"  points: {groups.describe_points(problem)}", "dim"))
        for name, judged, terms in zip(names, submissions, sums, strict=True):
            judgement = judged.judgement
            row: list[str | Styled] = ["  ", _sign(judged), " ", pad_to_width(name, name_width)]
            verdict = _RAN if judged.is_unchecked else judged.verdict
            row.append(Styled(f"  {verdict:<4}", VERDICT_STYLES[judged.verdict]))
            if judgement.tests:
                if has_points:
                    row.append(f" {show_score(judged.score):>6}")
                    row.append(Styled(f" ({terms})".ljust(sum_width) if terms else "", "dim"))
                row += _format_measures(judged, tests_per_mark)
            else:
                row.append(Styled(f" {judgement.message}", "dim"))
            self._screen.print_line(*row)
            if judged.as_expected is None and judgement.tests and judgement.message:
                message = pad_to_width(judgement.message, self._screen.width - 7).rstrip()
                self._screen.print_line(Styled(f"      {message}", "dim"))
            for note in judgement.notes:
                self._screen.print_line(Styled("      note: ", "cyan"), note)
            if self._verbose:
                self._show_tests(judged)
        self._screen.print_line()

    def _show_tests(self, judged: JudgedSolution) -> None:
        run = list(filter(_was_run, judged.judgement.tests))
        width = max((count_columns(test.name) for test in run), default=0)
        for test in run:
            verdict = _RAN if _is_unchecked(test) else test.verdict
            self._screen.print_line(
                f"      {pad_to_width(test.name, width)}  ",
                Styled(f"{verdict:<4}", VERDICT_STYLES[test.verdict]),
                _format_time_and_memory(test.cpu_ms, test.memory_kib),
                Styled(f"  {test.message}", "dim"),
            )

    def _show_output(self, judged: JudgedSolution, test: TestResult) -> None:
        """The output is all that such a run has to show, so more of it is shown than usual."""
        screen = self._screen
        screen.print_line(
            Styled("? ", "cyan"),
            Styled(judged.solution.name, "bold"),
            f" on {test.origin}, which has no answer",
        )
        max_lines = _VERBOSE_OUTPUT_LINES if self._verbose else _OUTPUT_LINES
        output = self._read(test.output) if test.output else b""
        screen.print_block("output", excerpt(output, 1, max_lines, _MAX_OUTPUT_WIDTH))
        if stderr := test.stderr.strip():
            screen.print_block("stderr", excerpt(stderr.encode(), 1, max_lines, screen.width - 12))
        if judged.diagnosis and judged.diagnosis.test == test.name:
            show_diagnosis(screen, judged.diagnosis, self._verbose)
        screen.print_line()

    def _show_diagnosis_of_pass(self, judged: JudgedSolution) -> None:
        diagnosis = judged.diagnosis
        passed = (test.name for test in judged.judgement.tests if test.verdict == Verdict.AC)
        if not diagnosis or diagnosis.test not in passed:
            return
        name = Styled(judged.solution.name, "bold")
        if diagnosis.status == "found":
            reason = f" passes {diagnosis.test}, but with a fault that may show elsewhere"
            self._screen.print_line(Styled("! ", "yellow"), name, reason)
        else:
            self._screen.print_line(Styled("✓ ", "green"), name, " passes")
        show_diagnosis(self._screen, diagnosis, self._verbose)
        self._screen.print_line()

    def _explain(self, judged: JudgedSolution) -> None:
        screen, solution, judgement = self._screen, judged.solution, judged.judgement
        screen.print_line(
            _sign(judged),
            " ",
            Styled(f"{judged.problem.id} / {solution.full_name}", "bold"),
            f": {failures.describe_misses(judged)}",
        )
        test, diagnosis = judged.telling_failure, judged.diagnosis
        if diagnosis:
            debugged = next(one for one in judgement.tests if one.name == diagnosis.test)
            test = replace(debugged, stderr=diagnosis.stderr)
        if test:
            screen.print_block("test", [test.name])
            screen.print_block(test.verdict, [test.message], style=VERDICT_STYLES[test.verdict])
            screen.print_block(*failures.describe_origin(test))
            for label, lines in failures.quote_test(test, self._read, screen.width - 12):
                screen.print_block(label, lines)
            if diagnosis:
                show_diagnosis(screen, diagnosis, self._verbose)
        elif judgement.tests:
            advice = "No test catches it: add one that does, or change what the spec expects."
            screen.print_block("", [advice])
        else:
            style, log = VERDICT_STYLES[judged.verdict], judgement.compiler_output
            screen.print_block(judged.verdict, [judgement.message], style=style)
            screen.print_block("compiler", failures.compiler_lines(log, solution))
        screen.print_block("repeat", [self._repeat(judged, test)], style="cyan")
        screen.print_line()

    def _show_summary(
        self, submissions: Sequence[JudgedSolution], isolation: str, seconds: float
    ) -> None:
        counts = Counter(map(_status, submissions))
        statuses = ", ".join(
            f"{counts[status]} {status}" for status in _STATUS_SIGNS if counts[status]
        )
        is_bad = counts["not as expected"] or counts["with a judge error"]
        tests = [
            test for judged in submissions for test in judged.judgement.tests if _was_run(test)
        ]
        runs = counted(len(tests), "run")
        if stored := sum(test.cached for test in tests):
            runs += f", {stored:,} from the store"
        self._screen.print_line(
            Styled(
                f"{counted(len(submissions), 'solution')}: {statuses}",
                "bold red" if is_bad else "bold green",
            ),
            Styled(
                f" ({runs}, {seconds:.1f} s, isolation: {isolation})",
                "dim",
            ),
        )


_STATUS_SIGNS = {
    "as expected": Styled("✓", "green"),
    "not as expected": Styled("✗", "bold red"),
    "with a judge error": Styled("!", "bold red"),
    "from contestants": Styled("·", "dim"),
    "unlabelled": Styled("·", "dim"),
    "run with no answer to check": Styled("?", "cyan"),
    "skipped": Styled("-", "dim"),
}


def _is_unchecked(test: TestResult) -> bool:
    return test.is_unanswered and test.verdict == Verdict.SKIP


def _was_run(test: TestResult) -> bool:
    return test.is_unanswered or test.verdict != Verdict.SKIP


def _status(judged: JudgedSolution) -> str:
    if judged.is_unchecked:
        return "run with no answer to check"
    if judged.judgement.has_judge_error:
        return "with a judge error"
    if judged.verdict == Verdict.SKIP:
        return "skipped"
    if judged.as_expected is None:
        return "unlabelled" if judged.solution.label else "from contestants"
    return "as expected" if judged.as_expected else "not as expected"


def _sign(judged: JudgedSolution) -> Styled:
    return _STATUS_SIGNS[_status(judged)]


def _describe_problem(problem: Problem, tests_per_mark: int) -> str:
    tests = counted(len(problem.tests), "test")
    if tests_per_mark > 1:
        tests += f" ({tests_per_mark} to a mark)"
    if problem.takes_outputs:
        return f"{tests}, output only"
    time = show_time(problem.limits.time_ms)
    if problem.timing:
        time += " (derived)"
    return f"{tests}, {time}, {show_bytes(problem.limits.memory_bytes)}"


def _format_measures(judged: JudgedSolution, tests_per_mark: int) -> list[str | Styled]:
    tests = judged.judgement.tests
    each_mark = [
        _pick_mark(tests[start : start + tests_per_mark])
        for start in range(0, len(tests), tests_per_mark)
    ]
    marks = [Styled(text * len(list(run)), style) for (text, style), run in groupby(each_mark)]
    worst = _format_time_and_memory(
        max(test.cpu_ms for test in tests), max(test.memory_kib for test in tests)
    )
    return [worst, "  ", *marks]


def _pick_mark(tests: Sequence[TestResult]) -> Styled:
    """Returns the mark for tests that share one: the first failure's, else AC's, else SKIP's."""
    test = min(tests, key=lambda test: (test.verdict == Verdict.SKIP, test.verdict == Verdict.AC))
    if _is_unchecked(test):
        return Styled("?", "cyan")
    return Styled(mark(test.verdict), VERDICT_STYLES[test.verdict])


def _format_time_and_memory(cpu_ms: float, memory_kib: int) -> str:
    return f" {cpu_ms / 1000:5.2f} s {memory_kib * 1024 / MIB:4.0f} MiB"
