"""Says why a search may prove little, or a finding may be unfair."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from judge.errors import JudgeError, UsageError
from judge.model import Group, GroupBound, Problem, Solution
from judge.stress.bounds import spell_bound
from judge.stress.commands import CommandTemplate
from judge.stress.search import Search
from judge.stress.tester import Tester
from judge.units import counted

_MIN_SHARE_TRIED = 0.2
_FIRST_FEW = 8
"""These may all be the one input of the least size."""
_FITTING_HINT = "add a stress: line whose inputs fit it, or give one with --gen"
_GENERATING_HINT = (
    "state that rule by bounds, `within`, `distinct`, `sorted`, `permutation`, `tree` or `graph`; "
    "or add samples to be edited; or give a generator with --gen"
)


def describe_doubts(problem: Problem, templates: Sequence[CommandTemplate]) -> Iterator[str]:
    """Says why an input from the validator may be unfair, whatever is found."""
    for schedule in filter(None, (template.schedule for template in templates)):
        if schedule.survey.guesses_layout:
            yield (
                "the validator does not say where lines end, so that is a guess, and a solution "
                "that reads by lines may fail unfairly: read by inp.line(), or add a sample"
            )
        if problem.has_unrun_validator:
            yield (
                f"one of the validators of {problem.id} cannot run here, so an input that breaks "
                "a solution may not be valid: check it against the statement"
            )


def describe_dispute(right: str, suspect: Solution) -> str:
    whose = f"{suspect.contestant}'s {suspect.name}" if suspect.contestant else suspect.name
    return (
        f"{right} should be right, and fails too on the input that breaks {whose}: "
        "check that the statement allows that input, and that its answer is right"
    )


def choose_hint(problem: Problem, templates: Sequence[CommandTemplate]) -> str:
    """Returns what to do about inputs that are refused."""
    if not any(template.schedule for template in templates):
        return _FITTING_HINT
    if problem.own_validators:
        return _GENERATING_HINT
    return "add samples to learn from, or give a generator with --gen"


def describe_scope(group: Group | None, bounds: Sequence[GroupBound]) -> str:
    """Names what an input must fit, beyond being valid."""
    parts = [f"the group {group.name}"] if group else []
    parts += [f"--bound {spell_bound(bound)}" for bound in bounds]
    return " and ".join(parts)


def describe_refusals(search: Search, scope: str, hint: str) -> str:
    """Returns a warning if few inputs could be tried, and raises an error if none could."""
    runs = search.runs
    total = runs + len(search.refusals)
    if runs >= _MIN_SHARE_TRIED * total:
        return ""
    commonest = _find_commonest(search.refusals)
    if not runs:
        demand = f"fits {scope}" if scope else "passes the validator"
        raise UsageError(f"no input {demand}, of {total:,} generated", hint=hint, detail=commonest)
    demand = f"fit {scope}" if scope else "pass the validator"
    return f"only {runs:,} of {total:,} inputs {demand}: {hint}. It refused most: {commonest}"


def describe_delays(search: Search) -> str:
    """Returns a warning if some inputs took too long, and raises an error if all did."""
    delayed = [trial.refusal for trial in search.trials if trial.is_too_costly]
    if delayed and len(delayed) == len(search.trials):
        raise JudgeError("no input could be generated and checked in time", detail=delayed[0])
    inputs = counted(len(delayed), "input")
    return f"{inputs} took too long to generate or check here, and did not count" if delayed else ""


def list_untried_shapes(search: Search, templates: Sequence[CommandTemplate]) -> list[str]:
    """Returns those of which no input of the largest sizes has been run."""
    commands = (trial.command for trial in search.trials if trial.is_largest and not trial.refusal)
    tried = {command.shape for command in commands if command}
    schedules = filter(None, (template.schedule for template in templates))
    return [shape for one in schedules for shape in one.survey.shapes if shape not in tried]


def describe_weakness(search: Search, ramp: int, hint: str, time_flag: str) -> str:
    trials = search.trials
    largest = [trial for trial in trials if trial.is_largest and not trial.is_too_costly]
    if largest and all(trial.refusal for trial in largest):
        return (
            f"no input of the largest sizes passes the validator: {hint}. "
            f"It refused most: {largest[0].refusal}"
        )
    if search.runs > _FIRST_FEW and len({trial.text_hash for trial in trials} - {None}) == 1:
        return "every input was the same: does the generator use {seed}?"
    if not largest and len(trials) < ramp:
        return f"time ran out before the largest sizes: try more {time_flag}"
    return ""


def describe_missing_answers(tester: Tester, search: Search) -> str:
    if not tester.reference and tester.problem.task.needs_answers:
        return (
            "only crashes and limits were looked for: "
            "to find wrong answers too, name a reference with --against"
        )
    if search.reach and (limits := search.reach.describe_limits()):
        return (
            f"wrong answers were looked for only at {limits}: "
            "the reference is too slow for more, or the search was too short"
        )
    if tester.unanswered:
        inputs = counted(len(tester.unanswered), "input")
        return f"the reference was too slow or failed on {inputs}, where no wrong answer could show"
    return ""


def _find_commonest(refusals: Sequence[str]) -> str:
    """Messages that differ only in their numbers and quotations come from one rule."""
    rules = [re.sub(r"(?<!\.py:)-?\b[0-9]+|'.*?'", "", refusal) for refusal in refusals]
    return refusals[rules.index(Counter(rules).most_common(1)[0][0])]
