"""Words for a submission's scores on the subtasks."""

from collections.abc import Mapping

from judge.model import Judgement, Problem
from judge.scores import show_score


def show_as_sum(judgement: Judgement) -> str:
    """Returns a text such as `30+0`, or "" where there is one group, whose score is the total."""
    scores = [group.score for group in judgement.groups if group.max_score]
    is_overruled = judgement.score and not any(scores)
    return "+".join(map(show_score, scores)) if len(scores) > 1 and not is_overruled else ""


def describe_points(problem: Problem) -> str:
    """Returns the key to those sums, such as `small 30 + large 70`."""
    scored = [group for group in problem.groups if group.points]
    terms = (f"{group.name} {show_score(group.points)}" for group in scored)
    return " + ".join(terms) if len(scored) > 1 else ""


def describe_groups(judgement: Judgement, taken_from: Mapping[str, str]) -> list[str]:
    """Returns a line for each named group. `taken_from` names the attempt that counts for it."""
    lines = []
    for group in judgement.groups:
        points = f", {show_score(group.score)} of {show_score(group.max_score)} points"
        if group.name in taken_from:
            points += f", from {taken_from[group.name]}"
        if group.name:
            lines.append(f"{group.name}: {group.verdict}{points if group.max_score else ''}")
    return lines
