"""As much of a problem as is needed to add up its results. A contest's data keeps it."""

from msgspec import Struct
from msgspec.structs import replace

from judge.model import Batch, Group, OutputOnly, Problem, Test
from judge.quoting import printable
from judge.standings.subtasks import Subtasks


class Marking(Struct, frozen=True):
    groups: tuple[Group, ...]
    takes_outputs: bool
    partial_passes: bool

    @staticmethod
    def of(problem: Problem) -> "Marking":
        def reduce(group: Group) -> Group:
            tests = group.tests if problem.takes_outputs else ()
            return Group(
                name=printable(group.name),
                tests=tuple(map(printable, tests)),
                points=group.points,
                scoring=group.scoring,
                needs=tuple(map(printable, group.needs)),
                weights={printable(name): group.weights.get(name, 1) for name in tests},
                breaks=group.breaks,
            )

        groups = tuple(map(reduce, problem.groups))
        return Marking(groups, problem.takes_outputs, problem.partial_passes)

    def make_subtasks(self) -> Subtasks:
        names = dict.fromkeys(name for group in self.groups for name in group.tests)
        tests = tuple(Test(name, "", None, "") for name in names)
        task = OutputOnly() if self.takes_outputs else Batch()
        problem = Problem("", "", "", tests, self.groups, task=task)
        return Subtasks(replace(problem, partial_passes=self.partial_passes))
