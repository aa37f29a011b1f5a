"""`judge stress`."""

import math
import re
from collections.abc import Mapping
from pathlib import Path

from msgspec.structs import replace

from judge.cli import INTERRUPTED
from judge.cli.context import Context, as_argument
from judge.cli.new_tests import TestSaver, find_group
from judge.cli.suspects import list_default_suspects, set_aside_untriable
from judge.core.judging.debugging.diagnosing import diagnose
from judge.core.judging.preparing import derive_time_limit
from judge.errors import JudgeError, UsageError
from judge.files.destinations import make_writable_folder
from judge.files.out_folder import OutFolder
from judge.files.reading import add_test_file
from judge.files.writing import write_file
from judge.model import Batch, Digest, Problem, TestResult, Verdict
from judge.model.findings import StressResult
from judge.problems import pasted
from judge.problems.native import saving, spec
from judge.problems.native.testlist import AUTO, parse_gen_option
from judge.quoting import excerpt
from judge.reports import stress as report
from judge.reports.stress import StressEntry, Totals
from judge.run import at_home
from judge.selection import find_solutions
from judge.stress.stressing import StressPlan, StressTest
from judge.stress.tester import ProblemFault, StressInput

_DEFAULT_SECONDS = 15
_MIN_MS_FOR_A_REFERENCE = 10_000


def main(context: Context) -> int:
    options = context.options
    as_read = _read_problems(context)
    right_solutions = {problem.path: problem.right_solutions for problem in as_read}
    problems = _choose_problems(context, as_read)
    if options.save:
        for problem in problems:
            saving.require_savable(problem)
    if options.out:
        make_writable_folder(Path(options.out))
    plan = _make_plan(context)
    started: list[StressTest] = []
    skipped: list[StressResult] = []
    was_interrupted = False
    try:
        for problem in problems:
            suspects, left_out = set_aside_untriable(context, problem)
            skipped += left_out
            if suspects:
                group = find_group(problem, options.group)
                started.append(
                    StressTest(
                        context.runner, derive_time_limit(context.runner, problem), suspects, group
                    )
                )
                started[-1].run(plan)
                started[-1].cross_check(right_solutions[problem.path])
        context.progress.end()
    except KeyboardInterrupt:
        was_interrupted = True
    except ProblemFault as fault:
        raise _save_faulty_input(context, fault) from None
    finally:  # a warning may name the cause of an error
        for warning in dict.fromkeys(warning for stress in started for warning in stress.warnings):
            context.progress.warn(warning)
    for outlasted in filter(None, (stress.fault for stress in started)):
        _warn_of_fault(context, outlasted)
    for problem in problems:
        if problem.objective and started:
            note = f"{problem.id}: outputs are checked to be valid; their values are not compared"
            context.progress.note(note)
    saver = TestSaver(context)
    results = [result for stress in started for result in stress.results]
    entries = [_write_files(context, result, saver) for result in (*results, *skipped)]
    if options.debug and not was_interrupted:
        entries = [_debug(context, entry) for entry in entries]
    runs = sum(stress.runs for stress in started)
    passed_over = sum(stress.passed_over for stress in started)
    largest_bytes = max((stress.largest_bytes for stress in started), default=0)
    group_name = options.group or None
    totals = Totals(
        plan.seed,
        runs,
        context.seconds,
        context.judge.isolation,
        group_name,
        passed_over,
        largest_bytes,
    )
    if any(map(_could_be_shrunk_more, results)):
        note = "with a --validator, whole cases and items could be dropped from the input"
        context.progress.note(note)
    report.show(context.screen, context.store.read, entries, totals, options.slowest)
    context.write_report("json", [report.as_json(entries, totals, options.slowest)])
    verdicts = {entry.result.outcome.verdict for entry in entries}
    if was_interrupted:
        return INTERRUPTED
    if Verdict.JE in verdicts or (options.solutions and Verdict.SKIP in verdicts):
        return JudgeError.exit_code
    if saver.has_failed:
        return UsageError.exit_code
    return 1 if any(entry.is_failure for entry in entries) else 0


def _debug(context: Context, entry: StressEntry) -> StressEntry:
    result = entry.result
    if not (entry.is_failure and result.case):
        return entry
    test = replace(TestResult.of(result.case, result.outcome), answer=result.case.test.answer)
    diagnosis = diagnose(context.runner, result.problem, result.solution, test)
    context.progress.end()
    return entry._replace(diagnosis=diagnosis)


def _could_be_shrunk_more(result: StressResult) -> bool:
    has_failed = result.case is not None and result.outcome.verdict != Verdict.AC
    return has_failed and not result.problem.validators


def _read_problems(context: Context) -> list[Problem]:
    """Where only files are named, an empty problem stands in."""
    options, names = context.options, context.options.names
    if not names or context.workspace.is_problem(names[0]):
        options.problem = names[0] if names else None
        options.solutions = names[1:]
        return context.read_problems([options.problem])
    if options.gen or options.input or options.validator:
        options.problem, options.solutions = None, names
        sources = [Path(name) for name in (*names, options.against) if name]
        problem = Problem("stress", "", ".", (), (), task=Batch(io=pasted.find_io(sources)))
        return [problem.with_limits(options.time, options.memory)]
    raise UsageError(
        "without a problem, stress needs a --validator or a --gen to make inputs",
        hint="judge stress fast.cpp --against brute.py --validator validator.py",
    )


def _choose_problems(context: Context, problems: list[Problem]) -> list[Problem]:
    """Returns the problems to stress, each with only the solutions that are to be tried."""
    problems = [_apply_options(context, problem) for problem in problems]
    chosen = [problem for problem in problems if problem.solutions]
    if not chosen:
        raise UsageError("there is no solution to challenge", hint="name one after the problem")
    return chosen


def _apply_options(context: Context, problem: Problem) -> Problem:
    options, programs = context.options, context.workspace.programs
    flags = {"checker": options.checker, "validator": options.validator}
    problem = spec.with_tools(problem, flags, programs)
    if options.gen:
        commands = [line for line in options.gen if line.strip() != AUTO]
        lines = tuple(parse_gen_option(programs, line, problem) for line in commands)
        problem = replace(problem, stress=lines, wants_auto=len(commands) < len(options.gen))
    if options.against:
        problem = replace(
            problem,
            main=context.workspace.find_solution(problem.in_any_language(), options.against),
            generating_ms=max(_MIN_MS_FOR_A_REFERENCE, 5 * problem.limits.time_ms),
        )
    group = find_group(problem, options.group)
    suspects = find_solutions(
        context.workspace, problem, options.solutions, options.language
    ) or list_default_suspects(context, problem, group)
    return replace(problem, solutions=suspects)


def _make_plan(context: Context) -> StressPlan:
    options, store = context.options, context.store
    given = None
    if options.input and options.slowest:
        raise UsageError("--slowest searches for an input, so it takes no --input")
    if options.input:
        given = StressInput(store.read(add_test_file(store, Path(options.input))), options.input)
    is_at_home = options.solutions and not options.problem
    default_seconds = math.inf if options.runs else _DEFAULT_SECONDS
    return StressPlan(
        context.seed,
        options.runs,
        options.seconds if options.seconds is not None else default_seconds,
        options.shrink,
        given=given,
        samples=at_home.read_samples(context.runner, options.solutions[0]) if is_at_home else (),
        seeks_slowest=options.slowest,
        has_brute_force=bool(options.against),
        skips_faulty_inputs=not options.save,
    )


def _keep_files(context: Context, label: str, digests: Mapping[str, Digest]) -> dict[str, str]:
    """Writes a file for each ending, and returns their paths. They are named after the input."""

    def name_files(folder: Path, label: str) -> dict[Path, Digest]:
        stem = f"{label}-{digests['in'][:8]}"
        return {folder / f"{stem}.{ending}": digest for ending, digest in digests.items()}

    store = context.store
    if context.options.out:
        folder = Path(context.options.out)
        out, files, copy = OutFolder(folder, store), name_files(folder, label), 1
        while out.find_obstacle(files):  # an earlier finding that the user has edited
            copy += 1
            files = name_files(folder, f"{label}-{copy}")
        out.write(files)
    else:
        folder = store.folder("stress")
        if folder.is_relative_to(Path.cwd()):
            folder = folder.relative_to(Path.cwd())
        files = name_files(folder, label)
        for path, digest in files.items():
            write_file(path, store.read(digest))
    return dict(zip(digests, map(str, files), strict=True))


def _write_files(context: Context, result: StressResult, saver: TestSaver) -> StressEntry:
    options, store, case = context.options, context.store, result.case
    arguments = [*context.name_as_arguments(result.problem, result.solution)]
    if not result.problem.tests:
        del arguments[0]
    for flag in ("against", "checker", "validator", "group"):
        if value := getattr(options, flag):
            arguments += [f"--{flag}", as_argument(value)]
    if not case:
        generators = (f"--gen={line}" for line in options.gen or ())
        return StressEntry(result, context.command_line("stress", *arguments, *generators))
    label = re.sub(r"[^\w.-]", "_", result.solution.name)[:60].lstrip(".-")
    digests = {"in": case.input, "out": result.outcome.output or store.add(b"")}
    if case.test.answer:
        digests["ans"] = case.test.answer
    paths = _keep_files(context, label, digests)
    command = context.command_line(
        "stress", *arguments, "--input", as_argument(paths["in"]), "--shrink", "0"
    )
    entry = StressEntry(result, command, paths["in"], paths["out"], paths.get("ans"))
    reason = f"{'breaks' if entry.is_failure else 'the slowest for'} {result.solution.name}"
    if options.save and (saved := saver.save(result.problem, case, reason)):
        return entry._replace(saved=str(saved.path), saved_group=saved.group or None)
    return entry


def _write_faulty_input(context: Context, fault: ProblemFault) -> str:
    return _keep_files(context, "fault", {"in": context.store.add(fault.input)})["in"]


def _warn_of_fault(context: Context, fault: ProblemFault) -> None:
    context.progress.warn(
        f"{fault.message}. That input is in {_write_faulty_input(context, fault)}, and its like "
        "were passed over. The validator may accept more than the statement allows, so check "
        "each finding against the statement"
    )


def _save_faulty_input(context: Context, fault: ProblemFault) -> ProblemFault:
    """Writes the input to a file, and returns the fault with an excerpt and that file's path."""
    path = _write_faulty_input(context, fault)
    detail = "\n".join([*excerpt(fault.input), *fault.detail.splitlines()[-12:]])
    hint = f"that input is in {path}"
    if fault.is_reference_slow:
        hint += "; for a slow reference, give --gen smaller sizes"
    elif fault.is_auto:
        hint += "; if the statement does not allow it, the validator should refuse it"
    return ProblemFault(fault.message, fault.place, hint, detail)
