"""Arranges the tests in folders whose settings make the format's grader score them as we do.

The format has no `needs`. A group that has some becomes a folder that stops at a rejection, and
begins with copies of the needed tests, which are worth nothing.
"""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePosixPath
from typing import NamedTuple

from judge.export.names import number_name
from judge.model import Group, Interactive, JudgedSolution, Problem, Verdict

_PLACES = 6
"""The format's grader prints a score to so many."""


class ExportFolder(NamedTuple):
    path: str
    """It starts under data/."""
    tests: Sequence[str] = ()
    folders: Sequence["ExportFolder"] = ()
    points: float | None = None
    """What one of its tests earns. None where only full marks are accepted."""
    max_score: float = 0
    """What it can earn as a whole."""
    aggregation: str = "min"
    stops: bool = True
    """Whether one rejection rejects it. Otherwise it is accepted if any part is."""
    group: Group | None = None
    """The group whose own tests it holds."""

    def walk(self) -> "Iterator[ExportFolder]":
        yield self
        for folder in self.folders:
            yield from folder.walk()

    def name_tests(self) -> Iterator[tuple[str, str]]:
        """Yields each test's name there, with its name here."""
        for number, name in enumerate(self.tests, 1):
            own_name = number_name(number, len(self.tests), PurePosixPath(name).name)
            yield f"{self.path}/{own_name}", name

    def convert_verdict(self, verdict: Verdict) -> Verdict:
        """Returns what becomes of a test's verdict in this folder."""
        if verdict != Verdict.PA:
            return verdict
        if self.points is None:
            return Verdict.WA
        return Verdict.AC if self.path == "sample" else verdict

    def combine_verdicts(self, verdicts: Mapping[str, Verdict]) -> Verdict:
        """Returns the verdict that the format's grader makes of ours on single tests."""
        parts = [self.convert_verdict(verdicts[name]) for name in self.tests]
        parts += [folder.combine_verdicts(verdicts) for folder in self.folders]
        failures = [verdict for verdict in parts if verdict not in (Verdict.AC, Verdict.PA)]
        is_accepted = not failures or (not self.stops and len(failures) < len(parts))
        return Verdict.AC if is_accepted else failures[0]


def predict_verdict(layout: ExportFolder, judged: JudgedSolution) -> Verdict:
    """Returns SKIP if it depends on a test that was not run here."""
    verdicts = {test.name: test.verdict for test in judged.judgement.tests}
    if not verdicts:
        return judged.judgement.verdict
    _, secret = layout.folders
    # Where there are scores, the samples are ignored: failing one would forfeit them all.
    return (secret if judged.problem.has_subtasks else layout).combine_verdicts(verdicts)


def lay_out(problem: Problem) -> ExportFolder:
    """Returns data/ itself, which holds sample/ and secret/."""
    samples = [test.name for test in problem.tests if test.sample]
    if isinstance(problem.task, Interactive) and not problem.handout.interactor:
        samples = []  # their inputs are the interactor's secret
    public = set(samples)
    if not problem.has_subtasks:
        hidden = [test.name for test in problem.tests if test.name not in public]
        secret = ExportFolder("secret", hidden or samples)
        return ExportFolder("", folders=(ExportFolder("sample", samples), secret))
    groups = [group for group in problem.groups if group.points or set(group.tests) - public]
    folders = [
        _lay_out_group(problem, group, f"secret/{number_name(number, len(groups), group.name)}")
        for number, group in enumerate(groups, 1)
    ]
    max_score = round(sum(folder.max_score for folder in folders), _PLACES)
    sample = ExportFolder("sample", samples, points=0, stops=False)
    secret = ExportFolder(
        "secret", folders=folders, max_score=max_score, aggregation="sum", stops=False
    )
    return ExportFolder("", folders=(sample, secret))


def _lay_out_group(problem: Problem, group: Group, path: str) -> ExportFolder:
    own = ExportFolder(
        path, group.tests, points=group.points, max_score=round(group.points, _PLACES), group=group
    )
    if group.scoring == "each":
        own = own._replace(aggregation="avg", stops=False)
    if not group.needs:
        return own
    needed = (name for other in problem.groups if other.name in group.needs for name in other.tests)
    parts = (
        ExportFolder(f"{path}/1-needed", list(dict.fromkeys(needed))),
        own._replace(path=f"{path}/2-own"),
    )
    return ExportFolder(path, folders=parts, max_score=own.max_score, aggregation="sum")
