"""Reruns a failure in a language's checked builds, and says what came of that."""

import re
import shlex

from msgspec.structs import replace

from judge.core.judging.debugging.faults import STACK_OVERFLOW, CrashReport
from judge.core.judging.debugging.own_files import OwnFiles
from judge.core.judging.debugging.traces import find_fault
from judge.core.judging.outcomes import compile_solution, judge_case
from judge.core.judging.unanswered import run_unchecked
from judge.core.runner import Runner
from judge.model import (
    MIB,
    Case,
    CheckedBuild,
    Diagnosis,
    Outcome,
    Problem,
    Program,
    Solution,
    SourceLine,
    Test,
    TestResult,
    Verdict,
)
from judge.units import show_bytes, show_time

_TIME_FACTOR, _MIN_TIME_MS = 5, 5000
_MEMORY_FACTOR, _MIN_MEMORY_BYTES = 4, 1024 * MIB
_MAX_LINES = 8
_NEVER_ENDED = (Verdict.TLE, Verdict.OLE)
_MISSING_SANITIZER = re.compile(r"cannot find.*san|lib(a|ub)san|libclang_rt")
_WARNING = re.compile(r"^(.+?):(\d{1,9}):\d+: warning: (.*?)(?: \[-W([\w-]+)=?\])$", re.MULTILINE)


def diagnose(runner: Runner, problem: Problem, solution: Solution, test: TestResult) -> Diagnosis:
    """Raises no judge error: whatever stops the rerun is told in the diagnosis."""
    runner.progress.begin(f"debugging {solution.name}", None)
    debugger = _Debugger(runner, problem, solution, test)
    diagnosis, rename_in = debugger.diagnose(), debugger.files.rename_in
    return replace(diagnosis, report=rename_in(diagnosis.report), stderr=rename_in(test.stderr))


class _Debugger:
    def __init__(
        self, runner: Runner, problem: Problem, solution: Solution, test: TestResult
    ) -> None:
        assert solution.program
        self._runner = runner
        self._program = solution.program
        self._test = test
        self.files = OwnFiles(runner.store, problem, solution.program, solution.path)
        limits = problem.limits_for(solution.program.language)
        # A run that never ended is unlikely to end now, so it gets no more time than it had.
        time_ms = limits.time_ms
        if test.verdict not in _NEVER_ENDED:
            time_ms = max(_MIN_TIME_MS, _TIME_FACTOR * time_ms)
        memory_bytes = max(_MIN_MEMORY_BYTES, _MEMORY_FACTOR * limits.memory_bytes)
        self._problem = problem.with_limits(time_ms, memory_bytes)

    def diagnose(self) -> Diagnosis:
        language = self._program.language
        if not (checks := language.debug):
            message = f"{language.name} has no checked build, and the run left no trace of an error"
            return self._read_own_trace() or Diagnosis(self._test.name, "unavailable", message)
        attempts = []
        for flags in checks.flags:
            attempts.append(self._try_build(checks, flags))
            if attempts[-1].status in ("found", "nothing found"):
                break
        if attempts[-1].status != "found" and (traced := self._read_own_trace()):
            return traced
        if len(attempts) > 1 and attempts[-1].status == "nothing found":
            cause = "was too slow" if attempts[0].status == "too slow" else "could not be used"
            message = f"the fully checked build {cause}, and one with fewer checks found no fault"
            return replace(attempts[-1], message=message)
        return attempts[-1]

    def _read_own_trace(self) -> Diagnosis | None:
        fault = self._find_fault(self._test.verdict, self._test.stderr)
        return self._describe_fault(fault, self._test.stderr) if fault else None

    def _find_fault(self, verdict: Verdict, stderr: str) -> CrashReport | None:
        """A program may outlive a thread that fails. But then the trace must name a line of its
        own, or else it could be anything that the program has printed."""
        fault = find_fault(stderr)
        if fault and (verdict in (Verdict.RE, Verdict.MLE) or self.files.quote(fault.frames)):
            return fault
        return None

    def _try_build(self, checks: CheckedBuild, flags: str) -> Diagnosis:
        program = _add_checks(self._program, checks, flags)
        refusal, build = compile_solution(self._runner, Solution("", "", program))
        if refusal:
            return self._describe_refusal(checks, refusal, build.log)
        outcome = self._run(program)
        if outcome.verdict == Verdict.JE:
            message = f"the checked build cannot run here: {outcome.message}"
            return Diagnosis(self._test.name, "unavailable", message, report=outcome.stderr)
        fault = self._find_fault(outcome.verdict, outcome.stderr)
        if fault and not self._is_due_to_checks(fault):
            return self._describe_fault(fault, outcome.stderr)
        diagnosis = self._describe_no_fault(checks, outcome, bool(fault))
        return replace(diagnosis, warnings=self._quote_warnings(build.log), report=outcome.stderr)

    def _run(self, program: Program) -> Outcome:
        name, input, answer = self._test.name, self._test.input, self._test.answer
        assert input
        if not answer:
            return run_unchecked(self._runner, self._problem, program, input)
        # A package's test may have a checker or an interactor of its own.
        rules = next((test.rules for test in self._problem.tests if test.name == name), None)
        case = Case(Test(name, input, answer, "", rules=rules), input, answer)
        return judge_case(self._runner, self._problem, program, case)

    def _is_due_to_checks(self, fault: CrashReport) -> bool:
        """A checked build has less room for recursion, so one that ended before may not now."""
        if fault.kind not in (STACK_OVERFLOW, "StackOverflowError"):
            return False
        has_ended_well = self._test.verdict in (Verdict.WA, Verdict.PA, Verdict.SKIP)
        return has_ended_well or self._read_own_trace() is not None

    def _describe_fault(self, fault: CrashReport, report: str) -> Diagnosis:
        lines = self.files.quote(fault.frames)[:_MAX_LINES]
        lines[1:] = [replace(line, note="called from") for line in lines[1:]]
        hint = ""
        if lines:
            for meaning, frames in fault.related:
                lines += [replace(line, note=meaning) for line in self.files.quote(frames)[:1]]
        else:
            hint = "the trace names no line of yours"
        message = fault.detail
        if fault.kind not in fault.detail:
            message = ": ".join(filter(None, (fault.kind, fault.detail)))
        return Diagnosis(
            self._test.name, "found", message, fault.kind, tuple(lines), hint=hint, report=report
        )

    def _describe_refusal(self, checks: CheckedBuild, refusal: Outcome, log: str) -> Diagnosis:
        message, hint = f"the checked build cannot be made: {refusal.message}", ""
        if checks.install and _MISSING_SANITIZER.search(log):
            message = "the checked build cannot be made: the sanitizers' libraries are missing"
            hint = f"install them: {checks.install}"
        return Diagnosis(self._test.name, "unavailable", message, hint=hint, report=log)

    def _describe_no_fault(
        self, checks: CheckedBuild, outcome: Outcome, ran_out_of_stack: bool
    ) -> Diagnosis:
        test, limits = self._test, self._problem.limits
        time, smaller = show_time(limits.time_ms), "try a smaller input that fails"
        if ran_out_of_stack or outcome.verdict == Verdict.MLE:
            room = "its stack" if ran_out_of_stack else show_bytes(limits.memory_bytes)
            message = f"the checked build found no fault before it used up {room}"
            if test.verdict == Verdict.MLE:
                return Diagnosis(test.name, "nothing found", message)
            return Diagnosis(test.name, "unavailable", message, hint=smaller)
        if outcome.verdict == Verdict.TLE and test.verdict in _NEVER_ENDED:
            message = f"the checked build found no fault in its first {time}"
            return Diagnosis(test.name, "nothing found", message)
        if outcome.verdict == Verdict.TLE:
            message = f"the checked build is too slow: it found no fault in {time}"
            return Diagnosis(test.name, "too slow", message, hint=smaller)
        message, hint = "the checked build found no fault", checks.blind_spots
        if outcome.verdict == Verdict.RE:
            message += f", and yet its run failed: {outcome.message}"
            hint = ""
        elif outcome.verdict == Verdict.AC and test.answer and test.verdict == Verdict.WA:
            message += ", and it passes this test, so the output depends on the build or on chance"
        return Diagnosis(test.name, "nothing found", message, hint=hint)

    def _quote_warnings(self, log: str) -> tuple[SourceLine, ...]:
        frames = [
            SourceLine(path, int(line), note=text)
            for path, line, text, option in _WARNING.findall(log)
            if option != "unused-result"  # it is given for every scanf
        ]
        return tuple(self.files.quote(frames)[:_MAX_LINES])


def _add_checks(program: Program, checks: CheckedBuild, flags: str) -> Program:
    """The flags come last, so that they override the usual ones."""

    def drop_unwanted(command: str) -> str:
        return shlex.join(word for word in shlex.split(command) if word not in checks.without)

    language = program.language
    checked = replace(
        language,
        compile=f"{drop_unwanted(language.compile)} {flags}".strip(),
        flags=drop_unwanted(language.flags),
        run=f"{checks.wrapper} {drop_unwanted(language.run)}".strip(),
        env=language.env | checks.env,
        compile_seconds=2 * language.compile_seconds,
        head_start=None,
    )
    return replace(program, language=checked)
