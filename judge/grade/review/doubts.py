"""Finds the files that were not graded, and might change a mark: their senders need a look."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence

from judge.grade.gradebook import UngradedFile
from judge.model import JudgedSolution, Verdict


def find_misplaced(
    others: Iterable[JudgedSolution], unnamed: Container[str]
) -> Iterator[UngradedFile]:
    """Yields the spare attempts that may be for another problem, as avg.py in primes.zip."""
    for judged in others:
        solution, tests = judged.solution, judged.judgement.tests
        if solution.path in unnamed and not any(test.verdict == Verdict.AC for test in tests):
            reason = f"taken for {judged.problem.id} by its folder's name, and it passes no test"
            # Like a document, it matters only to the problems that have no attempt.
            yield UngradedFile(solution.path, reason, solution.contestant, likeness="document")


def find_doubts(
    not_graded: Iterable[UngradedFile],
    counted: Mapping[str, JudgedSolution],
    problems: Sequence[str],
) -> dict[str, dict[str, str]]:
    """Returns, by problem, the files of one person that might change its mark.

    A program might beat any mark but a full one. A document matters only where there is no
    attempt, and anything else only if it names that problem, or is all that was sent.
    """
    doubts: dict[str, dict[str, str]] = defaultdict(dict)
    for item in not_graded:
        if not item.likeness or (item.likeness == "extra" and counted and not item.problem):
            continue
        concerned = [item.problem] if item.problem else problems
        for id in concerned:
            judged = counted.get(id)
            can_improve = judged and judged.score != judged.problem.full_score
            if not judged or (item.likeness == "program" and can_improve):
                doubts[id][item.path] = item.reason
    return dict(doubts)
