"""What no package can express, or the system that is to receive it cannot judge as we do."""

import os

from judge.errors import UsageError
from judge.export.draft import Target
from judge.export.graders import choose_graders
from judge.export.validators import can_ship
from judge.languages.imports import list_imports
from judge.languages.programs import Programs
from judge.model import Interactive, Problem


def refuse(problem: Problem, reason: str, hint: str = "") -> UsageError:
    return UsageError(f"{problem.id} cannot be exported: {reason}", hint=hint)


def require_exportable(problem: Problem, target: Target, programs: Programs) -> None:
    if any(test.rules for test in problem.tests):
        raise UsageError(f"{problem.id} is a package already", hint="export takes our own format")
    if problem.takes_outputs:
        raise refuse(problem, "neither problemtools nor DOMjudge judges an output-only task")
    if problem.objective:
        raise refuse(
            problem, "under an objective a score depends on other submissions, and there it cannot"
        )
    names = " and ".join(filter(None, (problem.task.io.input, problem.task.io.output)))
    if names and not problem.task.io.stdio:
        raise UsageError(
            f"the ICPC format cannot express named files, and {problem.id} wants {names}",
            hint="add `stdio: true` under io, and a main solution that uses the standard streams",
        )
    if isinstance(problem.task, Interactive) and problem.task.interactor.protocol == "testlib":
        raise UsageError(
            "a testlib interactor cannot be exported", hint="use @interactor, or an ICPC one"
        )
    for tool in problem.task.tools:
        if not can_ship(tool):
            role = "interactor" if isinstance(problem.task, Interactive) else "checker"
            reason = f"its {role} is in {tool.program.language.name}"
            raise refuse(problem, reason, "the format takes C, C++ and Python")
    _require_shippable_graders(problem, programs)
    hint = "--format icpc can express that"
    if target == "domjudge" and problem.has_subtasks:
        raise refuse(problem, "it has subtasks, and DOMjudge 9.0 only passes or fails", hint)
    if target == "domjudge" and problem.graders:
        raise refuse(problem, "DOMjudge cannot join a submission with a grader", hint)


def _require_shippable_graders(problem: Problem, programs: Programs) -> None:
    if problem.graders and not choose_graders(problem):
        raise refuse(problem, "it has no grader in C, C++, Java or Python")
    for id, grader in choose_graders(problem).items():
        text = "\n".join(programs.store.read(file).decode("latin-1") for _, file in grader.files)
        imports = list_imports(text, programs.languages[id])
        if grader.solution_name in (os.path.basename(name) for _, name in imports):
            reason = f"its grader includes {grader.solution_name}, and a file keeps its name there"
            raise refuse(problem, reason, "declare the solution's functions in a header")
