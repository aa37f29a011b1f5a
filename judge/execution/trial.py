"""Validates one input, has the reference answer it, and judges the suspects on it."""

from pathlib import Path

from judge.errors import JudgeError
from judge.execution import solving
from judge.execution.bench import Bench
from judge.execution.checking import Evidence, check
from judge.execution.inputs import validate
from judge.execution.jobs import Trial, Tried
from judge.model import Outcome, Tool, Verdict
from judge.store import digest_of


def try_input(bench: Bench, trial: Trial) -> Tried:
    input = bench.write("trial-input", trial.input)
    for validator in trial.validators:
        if fault := validate(bench, validator, input).fault:
            return Tried(f"the input is not valid: {fault}")
    run, output, failure = solving.attempt(bench, *trial.reference, trial.io, input)
    if failure:
        return Tried(solving.reference_fault(failure), run.stderr.decode(errors="replace"))
    answer = bench.write("trial-answer", Path(output).read_bytes())
    words: dict[str, Outcome] = {}

    def word_on(output: str) -> Outcome:
        """Solutions that are nearly right mostly print the same."""
        if (digest := digest_of(Path(output).read_bytes())) not in words:
            words[digest] = check(bench, trial.checker, Evidence(input, output, answer))
        return words[digest]

    def judged(tried: solving.Attempt) -> Outcome:
        return solving.concluded(bench, tried, tried.failure or word_on(tried.output))

    try:
        if isinstance(trial.checker, Tool) and not (own := word_on(answer)).score:
            return Tried(solving.reference_fault(own))
        outcomes = tuple(
            judged(solving.attempt(bench, *suspect, trial.io, input)) for suspect in trial.suspects
        )
    except JudgeError as error:
        return Tried(error.message, error.detail)
    has_failure = any(each.verdict != Verdict.AC for each in outcomes)
    return Tried(answer=bench.store.add_file(answer) if has_failure else None, outcomes=outcomes)
