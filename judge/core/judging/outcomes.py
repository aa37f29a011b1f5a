"""Compiles one solution, and gets its outcome on one test. A judge error becomes a JE."""

from msgspec.structs import replace

from judge.core.execution.jobs import Build, Check, Compile, JudgeTest, Solve
from judge.core.execution.verdicts import apply_check, compare_key_types, wall_ms
from judge.core.runner import Runner
from judge.errors import Error, JudgeError, MissingToolchain
from judge.languages.solutions import find_grader
from judge.model import OUTPUTS, Case, Outcome, Problem, Program, Solution, Verdict
from judge.units import show_bytes

_TIMING_MS = 30_000


def compile_solution(runner: Runner, solution: Solution) -> tuple[Outcome | None, Build]:
    """Returns why no test can be run, if none can; and the build, with the compiler's output."""
    if not solution.program:
        verdict = Verdict.CE if solution.breaks_rules else Verdict.SKIP
        return Outcome(verdict, solution.refusal), Build()
    if solution.program.language == OUTPUTS:
        return None, Build()
    try:
        runner.engine.refresh([solution.program.language.id])
        build = runner.run(Compile(solution.program, retries_failure=runner.rejudge))
    except JudgeError as error:
        verdict = Verdict.SKIP if isinstance(error, MissingToolchain) else Verdict.JE
        return Outcome(verdict, describe_error(error)), Build(log=error.detail)
    return Outcome(Verdict.CE, build.error) if build.error else None, build


def compile_without_grader(runner: Runner, problem: Problem, program: Program) -> str:
    """Returns the compiler's output with the jury's files emptied, so that it cannot quote them."""
    grader = find_grader(problem, program.language)
    emptied = {name: runner.store.add(b"") for name, _ in grader.files} if grader else {}
    files = tuple((name, emptied.get(name, digest)) for name, digest in program.files)
    if program.language.jvm:  # an empty class file is an error of its own
        files = tuple(file for file in files if file[0] not in emptied)
    alone = replace(program, files=files, entry=program.submitted or program.entry, submitted="")
    refusal, build = compile_solution(runner, Solution("", "", alone))
    return build.log if refusal and refusal.verdict == Verdict.CE else ""


def judge_case(
    runner: Runner, problem: Problem, program: Program, case: Case, by_output: bool = False
) -> Outcome:
    """`by_output` keeps the output, so that the checker's verdict on an equal one is reused."""
    problem = problem.for_test(case.test)
    task, limits = problem.task, problem.limits_for(program.language)
    if problem.timing and problem.timing.covers(program, case.test.name):
        timed = run_for_timing(runner, problem, program, case)
        is_in_time = timed.cpu_ms <= limits.time_ms and timed.wall_ms <= wall_ms(limits.time_ms)
        if timed.verdict != Verdict.TLE and is_in_time:
            return timed
    wrote_the_answer = not case.test.answer and problem.main and program == problem.main.program
    try:
        if program.language == OUTPUTS:
            return _judge_sent_output(runner, problem, program, case)
        if not ((by_output or wrote_the_answer) and task.has_plain_output and task.checker):
            outcome = runner.run(JudgeTest(program, limits, task, case.input, case.answer))
            return compare_key_types(outcome, task, case.key_types)
        solved = runner.run(Solve(program, limits, task.for_solving(), case.input))
        if solved.verdict != Verdict.AC or not solved.output:
            return solved
        checked = runner.run(Check(task.checker, case.input, solved.output, case.answer))
        outcome = replace(apply_check(solved, checked), cached=solved.cached and checked.cached)
        return compare_key_types(outcome, task, case.key_types)
    except JudgeError as error:
        return Outcome(Verdict.JE, describe_error(error), stderr=error.detail)


def _judge_sent_output(runner: Runner, problem: Problem, sent: Program, case: Case) -> Outcome:
    assert problem.task.checker
    if not (output := dict(sent.files).get(case.test.name)):
        if case.test.sample and case.test.name in problem.find_free_samples():
            return Outcome(Verdict.AC, "a sample needs no output", 1)
        return Outcome(Verdict.WA, "no output was sent for this test")
    if runner.store.size(output) > problem.limits.output_bytes:
        message = f"the output is larger than {show_bytes(problem.limits.output_bytes)}"
        return Outcome(Verdict.OLE, message, public_message=message)
    checked = runner.run(Check(problem.task.checker, case.input, output, case.answer))
    return checked if checked.verdict == Verdict.AC else replace(checked, output=output)


def run_for_timing(runner: Runner, problem: Problem, program: Program, case: Case) -> Outcome:
    """Makes one of the runs that set the time limit. It serves as the judged run too."""
    patient = replace(problem, limits=replace(problem.limits, time_ms=_TIMING_MS), timing=None)
    return judge_case(runner, patient, program, case)


def describe_error(error: Error) -> str:
    return f"{error.message}; {error.hint}" if error.hint else error.message
