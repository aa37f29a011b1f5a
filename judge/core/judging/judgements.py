"""Puts together the judgement of a solution whose work is done."""

from msgspec.structs import replace

from judge.core.execution.jobs import Build
from judge.core.judging.expectations import describe_miss
from judge.core.judging.preparing import PreparedProblem
from judge.core.judging.scorecard import Scorecard
from judge.model import (
    GroupScore,
    JudgedSolution,
    Judgement,
    Outcome,
    Solution,
    Verdict,
)


def sum_up(
    prepared: PreparedProblem, solution: Solution, card: Scorecard, build: Build, isolation: str
) -> JudgedSolution:
    verdict, message = Verdict.AC, ""
    if (name := card.first_failure()) is not None:
        verdict, message = card.counted[name].verdict, f"{name}: {card.counted[name].message}"
    hints = {
        f"{outcome.hint} {outcome.setter_advice}".rstrip(): outcome.hint
        for outcome in card.counted.values()
        if outcome.hint
    }
    shortened = [(note, hint) for note, hint in hints.items() if note != hint]
    judgement = _begin_judgement(prepared, solution, Outcome(verdict, message), build, isolation)
    judgement = replace(
        judgement,
        score=card.score(),
        notes=(*judgement.notes, *hints),
        public_notes=(*judgement.public_notes, *shortened),
        failed_test=name,
        groups=tuple(card.group_scores()),
        tests=tuple(prepared.make_result(name, card.outcome_of(name)) for name in prepared.cases),
    )
    return JudgedSolution(prepared.problem, solution, judgement, tuple(card.find_misses()))


def judge_without_tests(
    prepared: PreparedProblem, solution: Solution, refusal: Outcome, build: Build, isolation: str
) -> JudgedSolution:
    """Only a CE is the contestant's own doing, and so only a CE scores 0."""
    verdict = refusal.verdict
    score = 0 if verdict == Verdict.CE else None
    groups = prepared.problem.groups
    judgement = replace(
        _begin_judgement(prepared, solution, refusal, build, isolation),
        score=score,
        groups=tuple(GroupScore(group.name, verdict, score, group.points) for group in groups),
    )
    missed = tuple(
        describe_miss(expected, verdict)
        for expected in solution.expected
        if verdict not in (Verdict.SKIP, *expected.verdicts)
    )
    return JudgedSolution(prepared.problem, solution, judgement, missed)


def _begin_judgement(
    prepared: PreparedProblem, solution: Solution, ending: Outcome, build: Build, isolation: str
) -> Judgement:
    program, notes = solution.program, [*solution.notes, build.note]
    public_notes = []
    if program and program.encoding_note and ending.verdict not in (Verdict.AC, Verdict.SKIP):
        notes.append(program.encoding_note)
        public_notes.append((program.encoding_note, program.public_encoding_note))
    return Judgement(
        problem=prepared.id,
        verdict=ending.verdict,
        score=None,
        max_score=prepared.max_score,
        message=ending.message,
        compiler_output=build.log,
        notes=tuple(filter(None, notes)),
        public_notes=tuple(public_notes),
        language=program.language.id if program else None,
        standard=build.standard or None,
        source=program.files if program else (),
        problem_digest=prepared.digest,
        isolation=isolation,
        has_secret_grader=prepared.problem.has_secret_grader,
    )
