"""The files that say what kind of problem it is, and give its limits."""

import math
import uuid
from collections.abc import Sequence

from judge.export.draft import ExportDraft, dump_yaml
from judge.export.graders import LANGUAGE_CODES, choose_languages
from judge.export.validators import find_default_flags
from judge.model import MIB, Interactive, Problem
from judge.store import key_of

_VERSION = "2023-07-draft"
"""The only version that problemtools knows in which a time limit can be stated."""
_USUAL_VALIDATION_SECONDS = 60
_MIN_MEMORY_FOR_PYPY = 128 * MIB


def add_metadata(draft: ExportDraft, names: dict[str, str]) -> None:
    """`names` has the problem's name in the language of each statement."""
    problem, target, notes = draft.problem, draft.target, draft.notes
    if problem.language_times_ms:
        notes.append("the format has one time limit: those for single languages are left out")
    if problem.task.io.input or problem.task.io.output:
        notes.append("the format has no named files: submissions must use the standard streams")
    if problem.limits.memory_bytes % MIB or problem.limits.output_bytes % MIB:
        notes.append("the limits on memory and output are rounded up to whole MiB")
    if target == "domjudge" and problem.languages:
        notes.append(f"allow only {', '.join(problem.languages)} there: the package cannot say so")
    if target == "icpc" and problem.limits.time_ms % 1000:
        notes.append("the time limit is not in whole seconds, and Kattis takes no other")
    if target == "icpc" and problem.limits.memory_bytes < _MIN_MEMORY_FOR_PYPY:
        notes.append("problemtools limits address space, so PyPy may not start in so little memory")
    fields = _describe_legacy(problem) if target == "domjudge" else _describe(problem, names)
    draft.files["problem.yaml"] = dump_yaml(fields)
    seconds = problem.limits.time_ms / 1000
    draft.files["domjudge-problem.ini"] = f"timelimit={seconds:.10g}\n".encode()


def _describe(problem: Problem, names: dict[str, str]) -> dict[str, object]:
    kind: str | Sequence[str] = "scoring" if problem.has_subtasks else "pass-fail"
    if isinstance(problem.task, Interactive):
        kind = ["scoring", "interactive"] if problem.has_subtasks else "interactive"
    seconds = problem.limits.time_ms / 1000
    # The limit is the author's choice, so it need not be twice the slowest right solution's time.
    limits = {"time_limit": seconds, "time_multipliers": {"ac_to_time_limit": 1}}
    if seconds % 1:
        limits["time_resolution"] = seconds
    fields: dict[str, object] = {
        "problem_format_version": _VERSION,
        "type": kind,
        "name": names if names.keys() - {"en"} else names.get("en", problem.name),
        "uuid": str(uuid.UUID(key_of(problem.id, problem.name)[:32], version=4)),
        "limits": limits | _describe_other_limits(problem),
    }
    if languages := choose_languages(problem):
        fields["languages"] = [LANGUAGE_CODES.get(id, id) for id in languages]
    return fields


def _describe_legacy(problem: Problem) -> dict[str, object]:
    """DOMjudge 8 knows only these keys, and later versions still take them."""
    fields: dict[str, object] = {"name": problem.name}
    flags = find_default_flags(problem)
    if flags is None:
        is_interactive = isinstance(problem.task, Interactive)
        fields["validation"] = "custom interactive" if is_interactive else "custom"
    elif flags:
        fields["validator_flags"] = " ".join(flags)
    return fields | {"limits": _describe_other_limits(problem)}


def _describe_other_limits(problem: Problem) -> dict[str, int]:
    limits = {
        "memory": math.ceil(problem.limits.memory_bytes / MIB),
        "output": math.ceil(problem.limits.output_bytes / MIB),
    }
    seconds = max((math.ceil(tool.time_ms / 1000) for tool in problem.task.tools), default=0)
    if seconds > _USUAL_VALIDATION_SECONDS:
        limits["validation_time"] = seconds
    return limits
