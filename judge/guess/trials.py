"""Lets the solutions tell which of several formats they read.

A program that reads past the end of an input notices when more is appended to it. One that stops
short of the end does not notice when the last token is cut off.
"""

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from judge.core.execution.jobs import Solve
from judge.core.runner import Runner
from judge.guess.model import Guess
from judge.guess.writing.validator import compile_validator
from judge.inputs.generate.generator import InputGenerator
from judge.inputs.probe.damage import without_last_token
from judge.model import Problem, Solution, Verdict

_SIZES = (2, 3, 3, 4, 4, 5, 5, 6, 6, 7)
_SMALL = 10
_TIME_MS = 700
_APPENDED = b"7 7 7 7 7 7 7 7\n" * 8
_MIN_TO_REFUTE = 2
"""One failure may come of a rare input that the statement forbids."""

_SHARE_LEFT_UNREAD = 0.7
"""A program may well stop reading once it knows the answer, but not as often as this."""


class _Ending(NamedTuple):
    verdict: Verdict
    output: str | None
    """Its digest."""
    exit_status: int


class _Conduct(NamedTuple):
    """What one program did with one input."""

    crashes: bool = False
    reads_further: bool = False
    needs_last_token: bool = True
    """Whether it ends with an exception without that token. C and C++ seldom do."""
    uses_last_token: bool = True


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
        """What each does with a sample, which it is taken to read rightly."""

    def try_format(self, guess: Guess) -> Trial:
        inputs = self._generate(guess) if self._solutions else []
        pairs = list(product(self._solutions, inputs))
        conducts = iter(self._runner.map(lambda pair: self._observe(*pair), pairs))
        doubts = 0
        for solution, usual in zip(self._solutions, self._usual, strict=True):
            own = {text: next(conducts) for text in inputs}
            if usual.crashes:  # the sample itself, so it can tell nothing
                continue
            crashed = [text for text in own if own[text].crashes]
            overread = [text for text in own if own[text].reads_further and not usual.reads_further]
            unread = [
                text for text in own if usual.needs_last_token and not own[text].needs_last_token
            ]
            charges = (
                ("crashes on", crashed, solution == self._problem.main),
                ("reads past the end of", overread, True),
                ("does not read all of", unread, len(unread) >= _SHARE_LEFT_UNREAD * len(own)),
            )
            for how, texts, may_refute in charges:
                if may_refute and len(texts) >= _MIN_TO_REFUTE:
                    return Trial(Misreading(solution.name, how, min(texts, key=len)), doubts)
                doubts += bool(texts)
            doubts += usual.uses_last_token and not any(one.uses_last_token for one in own.values())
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
        if whole.verdict not in (Verdict.AC, Verdict.RE):
            return _Conduct()  # it tells nothing
        cut = self._run(solution, without_last_token(text))
        # Undefined behaviour changes the output too, and does so whatever is appended.
        reads_further = (
            self._run(solution, text + _APPENDED) != whole == self._run(solution, text + b"\n")
        )
        return _Conduct(
            whole.verdict == Verdict.RE, reads_further, cut.exit_status > 0, cut != whole
        )

    def _run(self, solution: Solution, text: bytes) -> _Ending:
        assert solution.program
        problem = self._problem.with_limits(_TIME_MS, None)
        limits, input = problem.limits_for(solution.program.language), self._runner.store.add(text)
        outcome = self._runner.run(Solve(solution.program, limits, problem.task, input))
        output = outcome.output if outcome.verdict == Verdict.AC else None
        return _Ending(outcome.verdict, output, outcome.exit_status)
