"""Validates one input, has the reference answer it, and judges the suspects on it."""

from pathlib import Path

from judge.errors import JudgeError
from judge.execution import judging, solving
from judge.execution.bench import Bench
from judge.execution.checking import Evidence, check
from judge.execution.inputs import validate
from judge.execution.jobs import Contender, Trial, Tried
from judge.model import Outcome, Tool, Verdict
from judge.store import digest_of


def try_input(bench: Bench, trial: Trial) -> Tried:
    input = bench.write("trial-input", trial.input)
    for validator in trial.validators:
        if fault := validate(bench, validator, input).fault:
            return Tried(f"the input is not valid: {fault}")
    try:
        return _tried(bench, trial, input)
    except JudgeError as error:
        return Tried(error.message, error.detail)


def _tried(bench: Bench, trial: Trial, input: str) -> Tried:
    solved, output = judging.solve(bench, trial, *trial.reference, input)
    if solved.verdict != Verdict.AC:
        return Tried(solving.reference_fault(solved), solved.stderr)
    answer = bench.write("trial-answer", Path(output).read_bytes())
    is_dialogue = trial.interactor or trial.passes > 1
    words: dict[str, Outcome] = {}

    def word_on(output: str) -> Outcome:
        """Solutions that are nearly right mostly print the same."""
        if (digest := digest_of(Path(output).read_bytes())) not in words:
            words[digest] = check(bench, trial.checker, Evidence(input, output, answer))
        return words[digest]

    def judged(suspect: Contender) -> Outcome:
        if is_dialogue:
            return judging.judge(bench, *suspect, trial, input, answer)
        tried = solving.attempt(bench, *suspect, trial.io, input)
        return solving.concluded(bench, tried, tried.failure or word_on(tried.output))

    if isinstance(trial.checker, Tool) and not is_dialogue and not word_on(answer).score:
        return Tried(solving.reference_fault(word_on(answer)))
    outcomes = tuple(map(judged, trial.suspects))
    has_failure = any(each.verdict != Verdict.AC for each in outcomes)
    return Tried(answer=bench.store.add_file(answer) if has_failure else None, outcomes=outcomes)
