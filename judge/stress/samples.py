"""Holds the validator and a brute force to the samples, which are all that is known to be right."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from judge.core.judging.cases import validate_input
from judge.core.judging.outcomes import judge_case
from judge.errors import JudgeError
from judge.model import Case, Test, Verdict
from judge.stress.sources import MAX_KNOWN, MAX_KNOWN_BYTES
from judge.stress.tester import Tester
from judge.text import normalize_spaces


def choose_valid_samples(tester: Tester, pasted: Sequence[Test]) -> tuple[list[Test], list[str]]:
    """Returns the small ones, and at most one warning: a refused file may be another problem's."""
    store = tester.runner.store
    valid, warnings = [], []
    small = [
        (sample, sample.input)
        for sample in pasted
        if isinstance(sample.input, str) and store.size(sample.input) <= MAX_KNOWN_BYTES
    ]
    for sample, input in small[:MAX_KNOWN]:
        if objection := _find_objection(tester, input):
            input = store.add(normalize_spaces(store.read(input)))
            objection = _find_objection(tester, input)
        if not objection:
            valid.append(replace(sample, input=input))
        elif store.read(input).strip():
            warnings.append(
                f"the validator refuses {sample.origin}, so it may not describe this problem's "
                f"inputs: {objection}"
            )
    return valid, warnings[:1]


def describe_wrong_reference(tester: Tester, samples: Sequence[Test]) -> Iterator[str]:
    """Yields at most one warning. A brute force may well be too slow for a sample."""
    for sample in samples:
        if not (tester.reference and isinstance(sample.input, str) and sample.answer):
            continue
        if not tester.runner.store.read(sample.answer).strip():  # it has not been pasted yet
            continue
        case = Case(sample, sample.input, sample.answer)
        outcome = judge_case(tester.runner, tester.problem, tester.reference, case)
        if outcome.verdict == Verdict.WA:
            yield (
                f"the reference gets WA on {sample.origin} ({outcome.message}), so it or that "
                "sample's answer is wrong; or if several outputs are right, give a --checker"
            )
            return


def _find_objection(tester: Tester, input: str) -> str:
    try:
        return validate_input(tester.runner, tester.problem, input)
    except JudgeError as error:  # an `assert` in the validator, as a rule
        return error.message
