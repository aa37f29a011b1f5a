"""The table of subtasks, from the problem's spec."""

from judge.model import Problem
from judge.scores import show_score
from judge.statements.parsing.cleaning import clean
from judge.statements.parsing.markdown import read_phrase
from judge.statements.source import StatementSource
from judge.statements.subtasks import describe_subtask, has_constraints, list_subtasks
from judge.statements.tree import Node, make_table, make_text
from judge.statements.words import Words

_ALIGNMENTS = {"subtask": "Center", "points": "Center", "constraints": "Left", "needs": "Left"}


def tabulate_subtasks(source: StatementSource, problem: Problem, words: Words) -> list[Node]:
    groups = list_subtasks(problem)
    if not groups or (len(groups) == 1 and not has_constraints(problem)):
        return []
    names = {group.name: group.name.removeprefix("secret/") for group in groups}
    rows = []
    for group in groups:
        if group.validators and not (group.bounds or group.description):
            source.warn(f"the subtask {group.name} has a validator, but no description to show")
        constraints = describe_subtask(problem, group, words)
        needs = ", ".join(names[name] for name in group.needs if name in names)
        row = {
            "subtask": make_text(names[group.name]),
            "points": make_text(show_score(group.points)),
            "constraints": clean(source, read_phrase(source, constraints)) if constraints else [],
            "needs": make_text(needs) if needs else [],
        }
        rows.append(row)
    keys = [key for key in _ALIGNMENTS if any(row[key] for row in rows)]
    columns = {words[key]: _ALIGNMENTS[key] for key in keys}
    return [make_table(columns, [[row[key] for key in keys] for row in rows])]
