"""`judge grade`."""

import tempfile
from collections import Counter
from pathlib import Path

from msgspec.structs import replace

from judge.cli import class_files
from judge.cli.context import Context
from judge.cli.judged import write_reports
from judge.contest.record import RECORD_FILE, ContestRecord, read_record
from judge.core.judging.batch import judge_problems
from judge.errors import JudgeError, Place, UsageError
from judge.grade.enrolment import Enrolment
from judge.grade.gathering import gather
from judge.grade.history import record_marks
from judge.grade.intake import Intake
from judge.grade.ranking import RULES, Marker
from judge.grade.roster import Roster
from judge.grade.rules import ClassRules, read_rules
from judge.grade.similarity import find_similar
from judge.languages.solutions import admit_solution
from judge.model import JudgedSolution, Problem, Solution
from judge.model.classes import Gradebook
from judge.model.findings import Challenge
from judge.problems.native.saving import require_savable
from judge.reports import challenges, class_notes, gradebook_csv, json_report, scoreboard
from judge.selection import list_contest_problems
from judge.units import list_some

_FEW_ATTEMPTS = 0.5
"""A problem that a smaller share of the class has attempted may be no part of the assignment."""


def main(context: Context) -> int:
    options = context.options
    if options.save and options.challenge is None:
        raise UsageError("--save adds the tests that --challenge finds", hint="add --challenge 60")
    class_files.check_destinations(context)
    return _Grading(context).run()


class _Grading:
    def __init__(self, context: Context) -> None:
        options = context.options
        self._context = context
        self._given = given = self._read_given()
        self._only = given[0].id if len(given) == 1 else ""
        # A lone problem takes files of any name, but for those that name another problem here.
        known = context.workspace.problem_ids() if len(given) <= 1 else []
        self._ids = list(dict.fromkeys([*known, *(problem.id for problem in given)]))
        if not self._ids:
            raise UsageError("there is no problem under problems/", hint="name one with --problem")
        self._rules = ClassRules()
        if options.rules:
            self._rules = read_rules(Path(options.rules), self._ids, options.encoding)
        self._roster = Roster(Path(options.roster), options.encoding) if options.roster else None
        if self._roster and self._rules.late.after:
            self._roster.require_readable_times()
        self._record: ContestRecord | None = None
        self._intake = self._take_in()
        self._enrolment = Enrolment(self._intake.people, self._roster)
        self._overrides = self._enrolment.assign_overrides(self._rules.overrides)

    def run(self) -> int:
        context, options, roster = self._context, self._context.options, self._roster
        if options.dry_run:
            self._show_plan()
            return 0
        class_files.check_feedback_files(context, self._enrolment.people)
        context.judge.hide([options.submissions])
        problems = self._read_problems(self._given)
        column = class_files.choose_column(context, roster, self._list_titles(problems))
        for problem in problems if options.save else ():
            require_savable(problem)
        attempts = self._judge_attempts(problems)
        broken: list[Challenge] = []
        if options.challenge is not None:
            from judge.cli.challenge import challenge_passed, save_tests

            broken = challenge_passed(context, attempts)
            if options.save and broken:
                broken = save_tests(context, broken)
                problems = self._read_problems(self._read_given())
                attempts = self._judge_attempts(problems)
            challenges.show(context.screen, context.store.read, broken, context.seed)
        book = self._make_book(problems, attempts, broken)
        isolation = context.judge.isolation
        scoreboard.show(context.screen, book, isolation, context.seconds, options.verbose)
        if options.feedback:
            class_files.write_feedback(context, book)
        if roster and column:
            class_files.write_gradebook(context, roster, column, self._enrolment, book)
        write_reports(context, book.submissions, book)
        context.write_report("csv", gradebook_csv.render(book))
        self._warn_of_slips(book)
        is_everyone_graded = all(row.total is not None for row in book.standings)
        return 0 if is_everyone_graded else JudgeError.exit_code

    def _read_given(self) -> list[Problem]:
        context = self._context
        names = dict.fromkeys(filter(None, context.options.graded or ()))
        names = names or dict.fromkeys(list_contest_problems(context.workspace))
        given = context.read_problems(names) if names else []
        for id, count in Counter(problem.id for problem in given).items():
            if count > 1:
                raise UsageError(f"two problems have the id {id}")
        return given

    def _take_in(self) -> Intake:
        context, given = self._context, self._given
        top = Path(context.options.submissions)
        with tempfile.TemporaryDirectory(prefix="judge-") as scratch:
            items = gather(top, Path(scratch))
            record = next((item for item in items if item.parts == (RECORD_FILE,)), None)
            if record and record.path:
                self._record = read_record(record.path, context.options.encoding)
                items.remove(record)
            intake = Intake(
                items,
                context.workspace.programs,
                self._ids,
                self._only,
                _output_problems(context, given),
                _list_grader_files(context, given),
                self._rules.files,
                top.resolve().name,
            )
        if not intake.contestants or not (intake.attempts or self._only or context.options.dry_run):
            scoreboard.show_left_out(context.errors, intake.left_out[:20], verbose=False)
            hint = "lay it out as <contestant>/<problem>.cpp, or name the problem with --problem"
            raise UsageError("there is nothing to grade", Place(str(top)), hint)
        return intake

    def _read_problems(self, given: list[Problem]) -> list[Problem]:
        """A problem counts if anyone attempted it, or if the rules give points for it."""
        if given:
            return given
        wanted = {attempt.problem for attempt in self._intake.attempts}
        wanted |= {id for id, weight in self._rules.weights.items() if weight}
        wanted.update(*(override.points for override in self._overrides.values()))
        return self._context.read_problems(id for id in self._ids if id in wanted)

    def _list_titles(self, problems: list[Problem]) -> list[str]:
        """Returns what the assignment may be called in a gradebook."""
        own = [problems[0].id, problems[0].name] if len(problems) == 1 else []
        titles = self._intake.titles
        return [*own, *titles] if len(titles) == 1 else own

    def _judge_attempts(self, problems: list[Problem]) -> list[JudgedSolution]:
        context = self._context
        entries = [(problem, self._list_solutions(problem)) for problem in problems]
        return judge_problems(context.runner, entries, context.options.all_tests, gives_marks=True)

    def _list_solutions(self, problem: Problem) -> list[Solution]:
        # A worksheet's times are those of one assignment.
        times = self._enrolment.list_times() if self._intake.downloads == 1 else {}
        own = (
            attempt.solution for attempt in self._intake.attempts if attempt.problem == problem.id
        )
        timed = (
            replace(one, sent_at=one.sent_at or times.get(one.contestant or "")) for one in own
        )
        return [admit_solution(self._context.workspace.programs, problem, one) for one in timed]

    def _make_book(
        self, problems: list[Problem], attempts: list[JudgedSolution], broken: list[Challenge]
    ) -> Gradebook:
        context, intake, rules = self._context, self._intake, self._rules
        record, scoring = self._record, self._record.scoring if self._record else ""
        count = context.options.count or ("subtasks" if scoring == "subtasks" else "best")
        worths = {
            one.id: rules.weights.get(one.id, 1 if scoring == "icpc" else one.full_score)
            for one in problems
        }
        if record:
            attempts = list(map(record.score_attempt, attempts))
            count = "best" if scoring == "icpc" and count == "subtasks" else count
        late = rules.late._replace(extensions=self._enrolment.list_extensions(self._overrides))
        marker = Marker(count, worths, late, self._overrides, intake.unnamed)
        attempts, left_out = self._enrolment.share_work(attempts, intake.left_out)
        standings = marker.rank(list(self._enrolment.people), attempts, left_out)
        if record:
            standings = record.rank(standings, problems)
        sent = ((attempt.problem, attempt.solution) for attempt in intake.attempts)
        return Gradebook(
            tuple(problems),
            tuple(standings),
            tuple(intake.left_out),
            (*intake.notes, *self._enrolment.notes),
            RULES[count],
            tuple(broken),
            worths,
            self._enrolment.people,
            intake.systems,
            tuple(find_similar(context.store, sent)),
            tuple(record_marks(context.store, standings, list(worths))),
            self._enrolment.check_roster(),
        )

    def _warn_of_slips(self, book: Gradebook) -> None:
        context, rules = self._context, self._rules
        attempted = Counter(judged.problem.id for judged in book.submissions)
        for problem in book.problems if len(book.problems) > 1 else ():
            is_rare = attempted[problem.id] < _FEW_ATTEMPTS * len(book.standings)
            is_suspect = rules.weights or (is_rare and context.options.gradebook)
            if is_suspect and problem.id not in rules.weights:
                context.progress.warn(
                    f"{problem.id}, which {attempted[problem.id]} of {len(book.standings)} "
                    f"attempted, has no weight and counts for {problem.full_score:g} points; "
                    f"if it should not, write `weights: {{{problem.id}: 0}}` in the rules"
                )
        for name, override in self._overrides.items():
            for problem in book.problems:
                points, worth = override.points.get(problem.id, 0), book.worth_of(problem)
                if points > worth:
                    context.progress.warn(
                        f"the override gives {name} {points:g} for {problem.id}, "
                        f"which is worth only {worth:g}"
                    )
        untimed = {
            judged.solution.contestant or ""
            for judged in book.submissions
            if not (judged.solution.sent_at and rules.late.after)
            and book.people[judged.solution.contestant or ""].identities[0].system != "Canvas"
        }
        if rules.late.penalty and untimed:
            context.progress.warn(
                f"no late penalty can be applied to {list_some(sorted(untimed))}: "
                "that needs `after:`, and a download or a Moodle worksheet that tells the times"
            )
        if book.doubtful and context.options.csv:
            context.progress.warn("the CSV cannot say who needs a look: it has their points so far")

    def _show_plan(self) -> None:
        context, intake = self._context, self._intake
        options, notes = context.options, [*intake.notes, *self._enrolment.notes]
        scoreboard.show_plan(context.screen, intake.contestants, intake.attempts)
        scoreboard.show_left_out(context.screen, intake.left_out, options.verbose)
        scoreboard.show_roster(context.screen, self._enrolment.check_roster())
        for note in (class_notes.describe_systems(intake.systems), *notes):
            context.screen.print_line(note)
        plan = json_report.render_plan(intake.attempts, intake.left_out, notes, intake.systems)
        context.write_report("json", [plan])
        if options.csv or options.html or options.junit or options.feedback or options.gradebook:
            context.progress.warn("a dry run writes no report but JSON")


def _output_problems(context: Context, given: list[Problem]) -> list[Problem]:
    if given:
        return [problem for problem in given if problem.takes_outputs]
    workspace = context.workspace
    ids = filter(workspace.is_output_only, workspace.problem_ids())
    return [workspace.read_problem(id, context) for id in ids]


def _list_grader_files(context: Context, given: list[Problem]) -> dict[str, set[str]]:
    names: dict[str, set[str]] = {}
    for problem in given:
        starting = [grader for grader in problem.graders.values() if grader.entry]
        names[problem.id] = {Path(name).name for grader in starting for name, _ in grader.files}
    if not given:
        workspace = context.workspace
        names = {id: workspace.list_grader_files(id) for id in workspace.problem_ids()}
    return {id: own for id, own in names.items() if own}
