"""Settles on one guess for the samples, or finds why there can be none."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from judge.core.judging.outcomes import compile_solution
from judge.core.runner import Runner
from judge.errors import UsageError
from judge.guess.candidates import TIE, list_guesses
from judge.guess.model import Guess
from judge.guess.statement.parsed import ParsedStatement
from judge.guess.trials import Misreading, Readers
from judge.guess.writing.summary import summarize
from judge.model import Problem, Solution, Test
from judge.quoting import excerpt
from judge.text import normalize_spaces
from judge.units import list_some

_MAX_SAMPLES, _MAX_SAMPLE_BYTES = 20, 20_000


class Choice(NamedTuple):
    guess: Guess
    """The likeliest, even if it is not settled."""
    origin: str
    """The files that it was made from, in words."""
    rivals: Sequence[Guess] = ()
    """Those that nothing tells from it."""
    misreading: Misreading | None = None
    """What refutes it, if every guess is refuted."""

    def list_objections(self) -> list[tuple[str, list[str]]]:
        """Returns each reason not to trust the guess, with lines that show it."""
        objections = []
        if self.misreading:
            solution, how, input = self.misreading
            message = f"{solution} {how} an input in the format that the samples seem to have"
            objections.append((message, [*summarize(self.guess), "", "such as:", *excerpt(input)]))
        if self.guess.doubts:
            message = "the statement has something that the guessed format lacks"
            objections.append((message, self.guess.doubts))
        if self.rivals:
            formats = [summarize(guess) for guess in (self.guess, self.rivals[0])]
            message = (
                "the samples fit several formats, and the solutions do not tell which is meant"
            )
            objections.append((message, [*formats[0], "or:", *formats[1]]))
        return objections


def choose_guess(
    runner: Runner, problem: Problem, samples: Sequence[Test], statement: ParsedStatement
) -> Choice:
    """The problem's solutions and its main one are tried. Raises UsageError if no format fits."""
    named = _read_samples(runner, samples)
    origin = list_some(list(named), 3)
    if statement.sentences:
        origin = f"{statement.path} and {origin}"
    guesses = list_guesses([text.decode(errors="replace") for text in named.values()], statement)
    if not (likeliest := next(guesses, None)):
        raise UsageError(
            f"no input format that judge knows fits {origin}",
            hint="look for a slip in the samples, or write a --validator or a --gen",
        )
    readers = Readers(runner, problem, _list_compiling(runner, problem), list(named.values()))
    passed: list[tuple[int, Guess]] = []
    misreadings = []
    for guess in chain([likeliest], guesses):
        if passed and passed[0][1].score - guess.score >= TIE:
            break
        if guess.doubts and not passed:  # a less likely layout would only hide them
            return Choice(guess, origin)
        trial = readers.try_format(guess)
        if trial.misreading:
            misreadings.append(trial.misreading)
        else:
            passed.append((trial.doubts, guess))
    if not passed:
        return Choice(likeliest, origin, misreading=misreadings[0])
    fewest = min(doubts for doubts, _ in passed)
    best = {tuple(summarize(guess)): guess for doubts, guess in passed if doubts == fewest}
    guess, *rivals = best.values()
    return Choice(guess, origin, rivals)


def _read_samples(runner: Runner, samples: Sequence[Test]) -> dict[str, bytes]:
    """Returns the small ones, by their paths."""
    store, named = runner.store, {}
    for sample in samples:
        assert isinstance(sample.input, str), "a pasted sample is a file"
        is_small = store.size(sample.input) <= _MAX_SAMPLE_BYTES
        if is_small and (text := normalize_spaces(store.read(sample.input))):
            named[sample.origin] = text
    if not named:
        raise UsageError(
            f"there is no sample of up to {_MAX_SAMPLE_BYTES:,} bytes to guess the format from",
            hint="paste one into 1.in beside the source, or give a --validator or a --gen",
        )
    return dict(list(named.items())[:_MAX_SAMPLES])


def _list_compiling(runner: Runner, problem: Problem) -> list[Solution]:
    solutions = list(filter(None, (problem.main, *problem.solutions)))
    compiled = runner.map(lambda solution: compile_solution(runner, solution), solutions)
    return [one for one, (refusal, _) in zip(solutions, compiled, strict=True) if not refusal]
