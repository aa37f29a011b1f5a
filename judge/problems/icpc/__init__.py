"""Reads ICPC and Kattis problem packages: legacy, 2023-07-draft and 2025-09.

Real packages often declare one version and follow another, so the files decide.
"""

from pathlib import Path

from msgspec.structs import replace

from judge.files.yamltree import Fields, Node
from judge.model import MIB, Conventions, Limits, Problem, Timing
from judge.problems.icpc import domjudge, keys, scoring
from judge.problems.icpc.constants import read_constants
from judge.problems.icpc.data import DataTree, SharedRules
from judge.problems.icpc.sources import IcpcSources, language_id
from judge.problems.icpc.submissions import Timed, load_submissions
from judge.problems.package import Package, read_fields
from judge.units import parse_seconds

_VERSIONS = (
    "legacy",
    "legacy-icpc",
    "draft",
    "2023-07",
    "2023-07-draft",
    "2025-09",
    "2025-09-draft",
)
_TYPES = ("pass-fail", "scoring", "interactive", "multi-pass")
_ON_REJECT = {"first_error": "break", "grade": "continue", "worst_error": ""}


def load(package: Package, config: Path) -> Problem:
    meta = package.read_yaml(package.root / "problem.yaml")
    limits = read_fields(meta.get("limits"), "limits")
    keys.check_metadata(package, meta)
    ini = domjudge.read_ini(package)
    version = meta.get("problem_format_version")
    is_legacy = not version or version.choice("version", _VERSIONS).startswith("legacy")
    kinds = _read_kinds(package, meta)
    validation_ms = int(1000 * limits.read_number("validation_time", 60))
    sources = IcpcSources(package, read_constants(meta.get("constants")), validation_ms)
    domjudge.require_own_programs(package, ini)
    output_validator = sources.load_output_validator(
        is_needed=bool(kinds & {"custom", "interactive", "multi-pass"}),
        is_legacy=is_legacy and "validation" in meta,
    )
    flags = meta.get("validator_flags") or ini.get("special_compare_args")
    shared = SharedRules(
        output_validator=output_validator,
        input_validators=sources.load_input_validators(),
        flags=flags.words() if flags else (),
        is_interactive="interactive" in kinds,
        passes=int(limits.read_number("validation_passes", 2)) if "multi-pass" in kinds else 1,
        overrides=_read_legacy_grading(meta),
    )
    data = DataTree(package, sources, shared)
    groups, scales = scoring.read_groups(package, data.root, kinds, is_legacy)
    rules = data.rules(data.secret.settings, None)
    allowed = [language_id(word) for word in meta.read_words("languages")]
    problem = Problem(
        id=package.id,
        name=_read_name(meta.get("name")) or package.id,
        path=str(package.root),
        tests=data.read_tests(scales),
        groups=groups,
        limits=Limits(
            memory_bytes=int(MIB * limits.read_number("memory", 2048)),
            output_bytes=int(MIB * limits.read_number("output", 8)),
        ),
        task=rules.task,
        validators=rules.validators,
        test_folders=() if data.secret.folders else ("data/secret",),
        partial_passes=True,
        graders=sources.load_graders(),
        languages=tuple(allowed) if allowed and "all" not in allowed else None,
        conventions=Conventions(prefers_pypy=True, capital_c_is_cpp=True),
    )
    solutions, timed = load_submissions(package, sources, problem, is_legacy)
    problem = replace(problem, solutions=solutions)
    right = [solution for solution in problem.right_solutions if solution.program]
    # C and C++ are the quickest to run, and the likeliest to have a compiler here.
    main = min(right, key=lambda one: not one.name.endswith((".cpp", ".cc", ".c")), default=None)
    problem = replace(problem, main=main)
    if stated := limits.get("time_limit") or domjudge.find_time_limit(package, ini):
        time_ms = stated.parse_with("the time limit", parse_seconds)
        return replace(problem, limits=replace(problem.limits, time_ms=time_ms))
    return replace(problem, timing=_read_timing(problem, limits, timed, is_legacy))


def _read_kinds(package: Package, meta: Fields) -> set[str]:
    for word in meta.read_words("type"):
        if word not in _TYPES:
            raise package.refuse(f"the problem type {word}", meta["type"].place)
    for word in meta.read_words("validation"):
        if word not in ("default", "custom", "score", *_TYPES):
            raise package.refuse(f"the validation {word}", meta["validation"].place)
    if (package.root / "static_validator").exists():
        raise package.refuse("a static validator", package.root / "static_validator")
    kinds = {*meta.read_words("type"), *meta.read_words("validation")}
    if read_fields(meta.get("grading"), "grading").read_flag("custom_scoring"):
        kinds.add("score")
    return kinds


def _read_legacy_grading(meta: Fields) -> Fields:
    """These keys are deprecated here, and in problemtools they still beat testdata.yaml's."""
    grading = read_fields(meta.get("grading") or meta.get("scoring"), "grading")
    scores = ("accept_score", "reject_score", "range")
    overrides = Fields((key, node) for key, node in grading.items() if key in scores)
    if on_reject := _ON_REJECT[grading.read_choice("on_reject", _ON_REJECT, "worst_error")]:
        overrides["on_reject"] = Node(on_reject, grading["on_reject"].place)
    return overrides


def _read_name(node: Node | None) -> str:
    if node and isinstance(node.value, dict):
        names = read_fields(node, "name")
        node = names.get("en") or next(iter(names.values()), None)
    return node.text("name") if node else ""


def _read_timing(problem: Problem, limits: Fields, timed: Timed, is_legacy: bool) -> Timing:
    multipliers = read_fields(limits.get("time_multipliers"), "time_multipliers")
    usual_multiplier = limits.read_number("time_multiplier", 5 if is_legacy else 2)
    return Timing(
        tuple(timed),
        problem.tests,
        multipliers.read_number("ac_to_time_limit", usual_multiplier),
        max(1, round(1000 * limits.read_number("time_resolution", 1))),
    )
