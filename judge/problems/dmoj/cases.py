"""Reads init.yml's cases in their batches. Each inherits its batch's and the problem's settings."""

import itertools
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from judge.errors import Place, UsageError
from judge.files.reading import natural_sort_key
from judge.files.values import compile_pattern
from judge.files.yamltree import Fields, Node
from judge.problems.package import Package, read_fields, require_test_count

_CASE_KEYS = (
    *("in", "out", "points", "checker", "generator", "generator_args", "binary_data"),
    *("output_limit_length", "batched", "dependencies", "symlinks"),
)
_PROBLEM_KEYS = (
    *("archive", "test_cases", "pretest_test_cases", "interactive", "signature_grader"),
    *("unbuffered", "file_io"),
)
_HARMLESS_KEYS = ("output_prefix_length", "wall_time_factor", "hints", "short_circuit", "meta")
_UNSUPPORTED = {
    "custom_judge": "a grader that runs inside DMOJ (custom_judge)",
    "generator_in": "giving a generator a file to read (generator_in)",
}
_NUMBERS = r"(?:(?<!\w)(?P<batch>\d+)[^\d\s]+)?(?P<case>\d+)[^\d\s]*$"
_USUAL_NAMES = {
    "input_format": rf"(?=in|.*\.in).*?{_NUMBERS}",
    "output_format": rf"(?=out|.*\.out).*?{_NUMBERS}",
}


class CaseGroup(NamedTuple):
    """A batch, or a run of cases in no batch that are either all worth points or all worth none."""

    cases: list[Fields]
    points: list[float]
    batch: int
    """The number by which checkers know the batch. It is 0 for cases in none."""
    dependencies: Sequence[Node] = ()


def read_settings(package: Package, node: Node, is_top: bool = False) -> Fields:
    """DMOJ takes a dash for an underscore, and runs the value of a key that ends with a plus."""
    fields = read_fields(node, "init.yml" if is_top else "a case")
    settings = Fields((key.replace("-", "_"), value) for key, value in fields.items())
    for key, value in settings.items():
        if key.endswith("+"):
            raise package.refuse(f"a value that Python computes ({key})", value.key_place)
        if key in _UNSUPPORTED and value.value:
            raise package.refuse(_UNSUPPORTED[key], value.key_place)
    known = (*_CASE_KEYS, *_PROBLEM_KEYS) if is_top else _CASE_KEYS
    harmless = (*_HARMLESS_KEYS, *_UNSUPPORTED)
    package.check_keys(settings, known, harmless, is_strict=not is_top)
    return settings


def read_parts(
    package: Package, settings: Fields, archived: Sequence[str] | None, place: Place
) -> list[CaseGroup]:
    """`archived` are the paths in the archive, if there is one."""
    listed = settings.get("test_cases")
    if not listed or not isinstance(listed.value, list):
        if archived is None:
            raise UsageError("init.yml lists no test_cases, and names no archive", place)
        listed = Node(list(_match_cases(package, listed, archived, place)), place)
    pretests = settings.read_items("pretest_test_cases")
    parts: list[CaseGroup] = []
    numbers = itertools.count(1)  # pretests run first, and are numbered last
    tests = [_read_part(package, settings, node, numbers, False) for node in listed.items()]
    for part in [_read_part(package, settings, node, numbers, True) for node in pretests] + tests:
        if parts and _can_join(parts[-1], part):
            parts[-1].cases.extend(part.cases)
            parts[-1].points.extend(part.points)
        else:
            parts.append(part)
    require_test_count(sum(len(part.cases) for part in parts), place)
    return parts


def _read_part(
    package: Package, inherited: Fields, node: Node, numbers: Iterator[int], is_pretest: bool
) -> CaseGroup:
    own = read_settings(package, node)
    settings = Fields(inherited | own)
    if "batched" not in own:
        return CaseGroup([settings], [0 if is_pretest else settings.read_number("points", 1)], 0)
    inner = [read_settings(package, case) for case in own["batched"].items()]
    if not inner or any("batched" in case for case in inner):
        node.fail("a batch must hold cases, and no batch")
    cases = [Fields(settings | case) for case in inner]
    points = [case.read_number("points", 1) for case in cases]
    if len(set(points)) > 1:
        raise package.refuse("a batch whose cases have points of their own", node.place)
    return CaseGroup(cases, points, next(numbers), settings.read_items("dependencies"))


def _can_join(first: CaseGroup, second: CaseGroup) -> bool:
    is_loose = not first.batch and not second.batch
    return is_loose and bool(first.points[0]) == bool(second.points[0])


def _match_cases(
    package: Package, node: Node | None, names: Sequence[str], place: Place
) -> Iterator[Node]:
    """Yields what the list of cases would hold. sum.2-1.in is the first case of batch 2."""
    fields = package.read_section(node, "test_cases", (*_USUAL_NAMES, "case_points"))
    files: dict[str, dict[str, dict[str, Node]]] = defaultdict(lambda: defaultdict(dict))
    batches = set()
    for (key, usual), side in zip(_USUAL_NAMES.items(), ("in", "out"), strict=True):
        pattern = fields.get(key, Node(usual, place)).parse_with(key, _compile_format)
        for found in filter(None, map(pattern.match, names)):
            batch, case = (_drop_zeros(found.groupdict().get(part)) for part in ("batch", "case"))
            if side in files[batch or case][case]:
                other = files[batch or case][case][side].value
                message = f"{other} and {found.string} have one number, and DMOJ would drop either"
                raise UsageError(message, place, "list the tests under test_cases")
            files[batch or case][case][side] = Node(found.string, place)
            batches.add(batch)
    points = fields.read_items("case_points")
    if 0 < len(points) < len(files):
        fields["case_points"].fail(f"there are {len(files)} batches and cases to give points to")
    in_order = sorted(files, key=lambda id: (id.isdigit(), natural_sort_key(id)))
    for number, id in enumerate(in_order):
        cases = [files[id][case] for case in sorted(files[id], key=natural_sort_key)]
        batched = {"batched": Node([Node(case, place) for case in cases], place)}
        own_points = {"points": points[number]} if points else {}
        yield Node((batched if id in batches else cases[0]) | own_points, place)


def _compile_format(text: str) -> re.Pattern[str]:
    pattern = compile_pattern(text, re.IGNORECASE)
    if "case" not in pattern.groupindex:
        raise ValueError("it needs a group called case")
    return pattern


def _drop_zeros(number: str | None) -> str:
    return re.sub(r"^0+(?=[0-9]+$)", "", number or "")
