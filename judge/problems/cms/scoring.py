"""Makes the groups of a CMS task, from task.yaml's score type or else from its subtasks."""

from collections.abc import Iterator

from judge.errors import Place, UsageError
from judge.files.values import compile_pattern
from judge.files.yamltree import Fields, Node
from judge.model import Group
from judge.problems.cms.plan import GenPlan
from judge.problems.package import Package
from judge.units import parse_amount

_SCORE_TYPES = ("sum", "groupmin", "min")


def states_scoring(config: Fields) -> bool:
    """With all three keys, CMS does not look at gen/GEN."""
    return {"score_type", "score_type_parameters", "n_input"} <= config.keys()


def read_groups(
    package: Package, config: Fields, plan: GenPlan, tests: list[str], place: Place
) -> tuple[Group, ...]:
    kind = config.read_string("score_type")
    if kind and kind.lower() not in _SCORE_TYPES:
        raise package.refuse(f"the score type {kind}", config["score_type"].place)
    is_sum = kind.lower() == "sum"
    parameters = config.get("score_type_parameters")
    if parameters and not states_scoring(config):
        package.notes.append("as in CMS, score_type_parameters needs score_type and n_input too")
        parameters = None
    if kind and not parameters and is_sum == bool(plan.subtasks):
        package.warnings.append(
            f"score_type {kind} is followed, as in task-maker. CMS itself would go by gen/GEN, "
            "unless it had score_type_parameters and n_input too"
        )
    if parameters and is_sum and isinstance(parameters.value, str):
        points = parameters.parse_with("score_type_parameters", parse_amount) * len(tests)
        return (Group("", tuple(tests), points, "each"),)
    if parameters:
        groups = list(_read_stated_groups(package, parameters, tests))
    elif plan.subtasks:
        groups = [
            Group(one.name, tuple(tests[number] for number in plan.list_tests_of(one)), one.points)
            for one in plan.subtasks
        ]
    else:
        total = config.read_number("total_value", 100)
        return (Group("", tuple(tests), total, "all" if kind and not is_sum else "each"),)
    for group in groups:
        if not group.tests:
            raise UsageError(f"the subtask {group.name} has no tests", place)
    is_mean = is_sum or (not kind and len(groups) == 1 and place.file.endswith(".orig"))
    if is_mean:
        return tuple(Group(group.name, group.tests, group.points, "each") for group in groups)
    return tuple(groups)


def _read_stated_groups(package: Package, node: Node, tests: list[str]) -> Iterator[Group]:
    """Each subtask has its points, and a count, a pattern or a list of tests."""
    if not isinstance(node.value, list):
        node.fail("score_type_parameters must list the subtasks, as in [[30, 5], [70, 10]]")
    counted = 0
    for number, item in enumerate(node.value, 1):
        points, members = _split_subtask(package, item)
        if isinstance(members.value, list):
            names = [member.choice("test", tests) for member in members.items()]
        elif members.text("the tests").isdigit() and not members.is_quoted:
            count = members.parse_with("the number of tests", int)
            if counted + count > len(tests):
                members.fail(f"the subtasks hold more than the {len(tests)} tests of n_input")
            names, counted = tests[counted : counted + count], counted + count
        else:
            names = list(filter(members.parse_with("the pattern", compile_pattern).match, tests))
        yield Group(f"subtask{number}", tuple(names), points.parse_with("points", parse_amount))


def _split_subtask(package: Package, item: Node) -> tuple[Node, Node]:
    if isinstance(item.value, list) and len(item.value) == 2:
        return item.value[0], item.value[1]
    keys, mapping = {"max_score", "testcases"}, item if isinstance(item.value, dict) else None
    fields = package.read_section(mapping, "a subtask", keys, ["always_show_testcases"])
    if not keys <= fields.keys():
        item.fail("a subtask must have its points and its tests, as in [30, 5]")
    return fields["max_score"], fields["testcases"]
