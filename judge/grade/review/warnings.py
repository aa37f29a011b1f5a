"""Warns of what looks like a slip in the teacher's rules."""

from collections import Counter
from collections.abc import Iterator, Mapping

from judge.grade.people import Contestant
from judge.grade.rules import ClassRules, Override
from judge.grade.systems import find_system
from judge.standings.scoreboard import Scoreboard
from judge.units import list_some

_MIN_SHARE_ATTEMPTING = 0.5
"""A problem that a smaller share of the class has attempted may be no part of the assignment."""


def list_warnings(
    board: Scoreboard,
    rules: ClassRules,
    overrides: Mapping[str, Override],
    people: Mapping[str, Contestant],
    is_for_upload: bool,
) -> Iterator[str]:
    attempted = Counter(judged.problem.id for judged in board.submissions)
    for problem in board.problems:
        is_rare = attempted[problem.id] < _MIN_SHARE_ATTEMPTING * len(board.standings)
        is_suspect = rules.weights or (is_rare and is_for_upload)
        if is_suspect and problem.id not in rules.weights and len(board.problems) > 1:
            yield (
                f"{problem.id}, which {attempted[problem.id]} of {len(board.standings)} "
                f"attempted, has no weight and counts for {problem.full_score:g} points; "
                f"if it should not, write `weights: {{{problem.id}: 0}}` in the rules"
            )
    for name, override in overrides.items():
        for problem in board.problems:
            points, weight = override.points.get(problem.id, 0), board.weight_of(problem)
            if points > weight:
                yield (
                    f"the override gives {name} {points:g} for {problem.id}, "
                    f"which is worth only {weight:g}"
                )
    untimed = {
        row.contestant
        for row in board.standings
        for judged in row.counted.values()
        if not (judged.solution.sent_at and rules.late.after)
        and not find_system(people[row.contestant].identities[0].system).flags_late_work
    }
    if rules.late.penalty and untimed:
        yield (
            f"no late penalty can be applied to {list_some(sorted(untimed))}: "
            "that needs `after:`, and a download or a Moodle worksheet that tells the times"
        )
