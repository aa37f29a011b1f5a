"""Grades a class, or shows who sent what without judging it."""

import random
from collections.abc import Callable, Iterable, Sequence

from msgspec.structs import asdict, replace

from judge.core.judging.batch import judge_problems
from judge.core.runner import Runner
from judge.grade.classwork import Classwork
from judge.grade.gradebook import Gradebook, GradingPlan
from judge.grade.ranking import COUNTING_RULES, Marker
from judge.grade.request import GradeRequest
from judge.grade.review.history import record_marks
from judge.grade.review.similarity import find_similar
from judge.grade.review.warnings import list_warnings
from judge.grade.roster.upload import Upload
from judge.model import JudgedSolution, Problem
from judge.problems.native.saving import require_savable
from judge.standings.ranking import rank_standings
from judge.standings.scoreboard import Scoreboard
from judge.stress.results import Challenge


def plan_grading(runner: Runner, request: GradeRequest) -> GradingPlan:
    """The dry run. It judges nothing, and writes nothing."""
    return Classwork(runner, request).make_plan()


def grade_class(
    runner: Runner,
    request: GradeRequest,
    check_contestants: Callable[[Iterable[str]], None] | None = None,
) -> Gradebook:
    """`check_contestants` is given everyone's name before the judging, and may raise an error."""
    work = Classwork(runner, request)
    runner.workspace.hidden.add([work.folder])
    problems = work.read_problems()
    upload = None
    if work.roster and request.gradebook:
        column = work.roster.choose_column(request.column, work.list_titles(problems))
        upload = Upload(work.roster, column, runner.workspace.root / request.gradebook)
    if check_contestants:
        check_contestants(work.enrolment.people)
    if request.save:
        for problem in problems:
            require_savable(problem)

    def judge_attempts(problems: list[Problem]) -> list[JudgedSolution]:
        entries = [(problem, work.list_solutions(problem)) for problem in problems]
        return judge_problems(runner, entries, request.all_tests, gives_marks=True)

    attempts = judge_attempts(problems)
    seed = random.SystemRandom().randrange(1_000_000) if request.seed is None else request.seed
    broken: list[Challenge] = []
    if request.challenge is not None:
        from judge.stress.challenge import challenge_passed, save_challenges

        broken = challenge_passed(runner, attempts, request.challenge, seed)
        if request.save and broken:
            broken = save_challenges(runner, broken, request)
            problems = work.read_problems(anew=True)
            attempts = judge_attempts(problems)

    board = _make_scoreboard(work, problems, attempts, request.count)
    filled_roster, warnings = upload.write(board, work.enrolment.owners) if upload else (None, [])
    warnings += list_warnings(
        board, work.rules, work.overrides, work.enrolment.people, bool(upload)
    )
    plan = work.make_plan()
    return Gradebook(
        **asdict(board),
        people=work.enrolment.people,
        not_graded=plan.not_graded,
        notes=plan.notes,
        systems=plan.systems,
        roster=plan.roster,
        similar=tuple(find_similar(runner.store, plan.attempts)),
        changes=tuple(record_marks(runner.store, board)),
        challenges=tuple(broken),
        seed=seed,
        isolation=runner.engine.isolation,
        filled_roster=filled_roster,
        warnings=tuple(warnings),
    )


def _make_scoreboard(
    work: Classwork,
    problems: Sequence[Problem],
    attempts: Sequence[JudgedSolution],
    count: str | None,
) -> Scoreboard:
    """A contest's zip is scored as its own board was, unless the teacher says otherwise."""
    record, enrolment = work.record, work.enrolment
    scoring = record.scoring if record else ""
    count = count or ("subtasks" if scoring == "subtasks" else "best")
    if scoring == "icpc" and count == "subtasks":
        count = "best"
    weights = {
        problem.id: work.rules.weights.get(
            problem.id, 1 if scoring == "icpc" else problem.full_score
        )
        for problem in problems
    }
    if record:
        attempts = [record.score_attempt(attempt) for attempt in attempts]
    late = work.rules.late._replace(extensions=enrolment.list_extensions(work.overrides))
    marker = Marker(count, weights, late, overrides=work.overrides, unnamed=work.intake.unnamed)
    attempts, not_graded = enrolment.share_work(attempts, work.intake.not_graded)
    standings = [
        replace(standing, ids=enrolment.people[standing.contestant].ids)
        for standing in marker.rank(list(enrolment.people), attempts, not_graded)
    ]
    if record:
        standings = rank_standings(list(record.add_penalties(standings, problems)))
    return Scoreboard(
        problems=tuple(problems),
        standings=tuple(standings),
        rule=COUNTING_RULES[count],
        weights=weights,
    )
