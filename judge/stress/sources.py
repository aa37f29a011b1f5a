"""Where a stress test's inputs come from: the generator lines, the validator, or both."""

from collections.abc import Sequence
from functools import cached_property

from msgspec.structs import replace

from judge.core.execution.jobs import SurveyFormat
from judge.core.runner import Runner
from judge.model import Group, Problem, Test, Tool
from judge.stress.auto import AutoSchedule
from judge.stress.commands import CommandTemplate, make_auto_template, parse_stress_lines
from judge.stress.format_tool import is_blind, make_format_tool
from judge.stress.narrowing import narrow_templates


def choose_validators(problem: Problem) -> Problem:
    """A package may give its validator the bounds group by group. The last group's are the widest,
    as a rule, so inputs from the validator keep to those."""
    rules = problem.tests[-1].rules if problem.tests else None
    if rules and not problem.stress:
        return replace(problem, validators=rules.validators)
    return problem


class InputSources:
    def __init__(
        self,
        runner: Runner,
        problem: Problem,
        group: Group | None = None,
        samples: Sequence[Test] = (),
    ) -> None:
        """`samples` are valid, and are not among the problem's tests."""
        self._known = [sample.input for sample in samples if isinstance(sample.input, str)]
        self._runner = runner
        self._problem = problem.within_group(group.name) if group else problem
        self._group = group

    def offer(self, text: bytes) -> None:
        """A valid input tells the format of a problem that has no tests to tell it."""
        if not (self._known or self._problem.tests):
            self._known.append(self._runner.store.add(text))

    @cached_property
    def format_tool(self) -> Tool:
        return make_format_tool(self._runner, self._problem, self._known)

    def list_templates(self, has_large: bool = True) -> list[CommandTemplate]:
        """Without `has_large`, the validator is not asked for large inputs."""
        runner, problem = self._runner, self._problem
        templates = parse_stress_lines(runner, problem)
        if self._group:
            templates = narrow_templates(templates, self._group.bounds)
        if problem.wants_auto or not templates:
            schedule = AutoSchedule(
                runner.run(SurveyFormat(self.format_tool)).survey,
                is_inferred=not problem.own_validators,
                is_blind=is_blind(self.format_tool),
                has_large=has_large,
            )
            templates.append(make_auto_template(self.format_tool, schedule))
        return templates
