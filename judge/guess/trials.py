"""Lets the solutions tell which of several formats they read.

A program that reads past the end of an input notices when more is appended to it. One that stops
short of the end does not notice when the last line is cut off.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from judge.core.execution.jobs import Solve
from judge.core.runner import Runner
from judge.guess.model import Guess
from judge.guess.writing.validator import compile_validator
from judge.inputs.generate.generator import InputGenerator
from judge.model import Problem, Solution, Verdict

_SIZES = (2, 3, 3, 4, 4, 5, 5, 6, 6, 7)
_SMALL = 10
_TIME_MS = 700
_APPENDED = b"7 7 7 7 7 7 7 7\n" * 8
_MIN_TO_REFUTE = 2
"""One failure may come of a rare input that the statement forbids."""

Ending = tuple[Verdict, str | None]
"""How a run ended, and the digest of its output."""


class _Conduct(NamedTuple):
    """What one program did with one input."""

    crashes: bool = False
    reads_further: bool = False
    misses_last_line: bool = False
    """Whether it crashes without the last line."""
    uses_last_line: bool = False


class Misreading(NamedTuple):
    solution: str
    how: str
    input: bytes


class Trial(NamedTuple):
    misreading: Misreading | None
    """What refutes the format, if anything does."""
    doubts: int
    """How much lesser evidence there is against it. That serves only to break a tie."""


class Readers:
    def __init__(
        self,
        runner: Runner,
        problem: Problem,
        solutions: Sequence[Solution],
        samples: Sequence[bytes],
    ) -> None:
        """The solutions compile. Only the crashes of `problem.main` refute a format by themselves,
        since another's may be the very bug that is sought."""
        self._runner = runner
        self._problem = problem
        self._samples = samples
        self._solutions = solutions
        sample = min(samples, key=len)
        self._usual = runner.map(lambda solution: self._observe(solution, sample), solutions)

    def try_format(self, guess: Guess) -> Trial:
        inputs = self._generate(guess) if self._solutions else []
        pairs = list(product(self._solutions, inputs))
        conducts = iter(self._runner.map(lambda pair: self._observe(*pair), pairs))
        doubts = 0
        for solution, usual in zip(self._solutions, self._usual, strict=True):
            own = [(text, next(conducts)) for text in inputs]
            if usual.crashes:
                continue
            is_trusted = solution == self._problem.main
            misreadings = [
                Misreading(solution.name, how, text)
                for text, conduct in own
                if (how := _describe_misreading(conduct, usual, is_trusted))
            ]
            if len(misreadings) >= _MIN_TO_REFUTE:
                return Trial(min(misreadings, key=lambda one: len(one.input)), doubts)
            doubts += len(misreadings) + any(conduct.crashes for _, conduct in own)
            doubts += usual.uses_last_line and not any(one.uses_last_line for _, one in own)
        return Trial(None, doubts)

    def _generate(self, guess: Guess) -> list[bytes]:
        """The values are as small as the samples' are, so that a brute force can answer."""
        format = compile_validator(guess)
        format.tighter = {
            variable.name: (None, max(_SMALL, *variable.list_values()))
            for variable in guess
            if variable.is_integer
        }
        generator = InputGenerator(format, self._samples)
        made = (generator.generate(size, "random", seed).text for seed, size in enumerate(_SIZES))
        return list(dict.fromkeys(filter(None, made)))

    def _observe(self, solution: Solution, text: bytes) -> _Conduct:
        whole = self._run(solution, text)
        if whole[0] not in (Verdict.AC, Verdict.RE):
            return _Conduct(misses_last_line=True, uses_last_line=True)  # it tells nothing
        cut = self._run(solution, text[: text.rstrip().rfind(b"\n") + 1])
        # Undefined behaviour changes the output too, and does so whatever is appended.
        reads_further = (
            self._run(solution, text + _APPENDED) != whole == self._run(solution, text + b"\n")
        )
        return _Conduct(whole[0] == Verdict.RE, reads_further, cut[0] != Verdict.AC, cut != whole)

    def _run(self, solution: Solution, text: bytes) -> Ending:
        assert solution.program
        problem = self._problem.with_limits(_TIME_MS, None)
        limits, input = problem.limits_for(solution.program.language), self._runner.store.add(text)
        outcome = self._runner.run(Solve(solution.program, limits, problem.task, input))
        return outcome.verdict, outcome.output if outcome.verdict == Verdict.AC else None


def _describe_misreading(conduct: _Conduct, usual: _Conduct, is_trusted: bool) -> str:
    """`usual` is what the program does with a sample, which it is taken to read rightly."""
    if conduct.crashes and is_trusted:
        return "crashes on"
    if conduct.reads_further and not usual.reads_further:
        return "reads past the end of"
    if usual.misses_last_line and not conduct.misses_last_line:
        return "does not read all of"
    return ""
