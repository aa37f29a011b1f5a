"""Loads the example submissions, and what their folders and submissions.yaml expect of them."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from judge.errors import UsageError
from judge.files.yamltree import Fields, Node
from judge.languages.solutions import adapt_solution
from judge.model import Expectation, Problem, Program, Solution, Verdict
from judge.problems import braces
from judge.problems.icpc import domjudge, keys
from judge.problems.icpc.sources import IcpcSources, language_id
from judge.problems.package import Package, read_fields

# The format knows four verdicts. Its systems disagree on where too much output belongs, and they
# let an endless flood run into the time limit, where we stop it at once.
_VERDICTS = {
    "AC": (Verdict.AC, Verdict.PA),
    "WA": (Verdict.WA, Verdict.OLE),
    "TLE": (Verdict.TLE, Verdict.OLE),
    "RTE": (Verdict.RE, Verdict.MLE, Verdict.OLE),
}
_ANY = "AC WA TLE RTE"
_FOLDERS = {  # permitted, required
    "accepted": ("AC", _ANY),
    "rejected": (_ANY, "WA TLE RTE"),
    "wrong_answer": ("AC WA", "WA"),
    "time_limit_exceeded": ("AC TLE", "TLE"),
    "run_time_error": ("AC RTE", "RTE"),
    "brute_force": ("AC TLE RTE", "TLE RTE"),
}
_LEGACY_FOLDERS = _FOLDERS | {
    "time_limit_exceeded": ("AC WA TLE", "TLE"),
    "run_time_error": (_ANY, "RTE"),
}
_RULE_KEYS = {"permitted", "required", "score", "message"}
_USE = "use_for_time_limit"
_MIN_LOSS = 1e-4


Timed = list[tuple[Program, frozenset[str]]]
"""The programs that bound the time limit from below, each with the tests on which it does."""


class _Rule(NamedTuple):
    expectation: Expectation | None
    timed_tests: frozenset[str]
    """Those on which it forbids a timeout, unless it opts out of bounding the time limit."""


def load_submissions(
    package: Package, sources: IcpcSources, problem: Problem, is_legacy: bool
) -> tuple[tuple[Solution, ...], Timed]:
    top = package.root / "submissions"
    config = {
        key: read_fields(node, key)
        for key, node in package.read_yaml(top / "submissions.yaml").items()
    }
    for fields in config.values():
        keys.check_submission_rule(package, fields)
    folders = sorted(package.list_folder(top), key=lambda path: path.name != "accepted")
    for path in folders:
        if package.programs.languages.of_file(path.name):
            package.notes.append(f"submissions/{path.name} is in no folder, and is not judged")
    solutions, timed = [], []
    every_test = frozenset(test.name for test in problem.tests)
    for path in (path for folder in folders for path in package.list_folder(folder)):
        label = path.relative_to(top).as_posix()
        matching = {key: fields for key, fields in config.items() if _matches(key, label)}
        rules = list(_read_rules(problem, every_test, path.parent.name, matching, is_legacy))
        expected = tuple(rule.expectation for rule in rules if rule.expectation)
        solution = Solution(path.name, str(path), None, "", expected, label=label)
        solution = _load_program(package, sources, problem, solution, matching)
        solutions.append(solution)
        tests = frozenset().union(*(rule.timed_tests for rule in rules))
        for tagged in solution.expected:
            if not tagged.permitted and not tagged.score:  # DOMjudge's tag has replaced the rules
                tests = every_test if tagged.must_pass else frozenset()
        if solution.program and tests:
            timed.append((solution.program, tests))
    return tuple(solutions), timed


def _load_program(
    package: Package,
    sources: IcpcSources,
    problem: Problem,
    solution: Solution,
    matching: Mapping[str, Fields],
) -> Solution:
    """A submission that cannot be loaded gets the reason in place of a program."""
    programs = package.programs
    about = Fields(pair for fields in matching.values() for pair in fields.items())
    code, entry = ("".join(about.read_words(key)) for key in ("language", "entrypoint"))
    try:
        language = programs.languages[language_id(code)] if code else None
        program = sources.load_submission(Path(solution.path), language, entry)
        solution = domjudge.apply_tags(package, problem, replace(solution, program=program))
        return adapt_solution(programs, problem, solution)
    except UsageError as error:
        return replace(solution, program=None, refusal=error.message)


def _read_rules(
    problem: Problem,
    every_test: frozenset[str],
    folder: str,
    matching: Mapping[str, Fields],
    is_legacy: bool,
) -> Iterator[_Rule]:
    """A folder's own name in submissions.yaml replaces its rule. Any other pattern adds one."""
    defaults = (_LEGACY_FOLDERS if is_legacy else _FOLDERS).get(folder)
    # A pattern that opts out, and has no verdicts of its own, can only mean the other rules.
    opt_out = next((fields[_USE] for fields in matching.values() if _only_opts_out(fields)), None)
    if defaults:
        fields = matching.get(folder, Fields())
        expected = _read_expectation(fields, *defaults)
        is_timed = expected.must_pass or not is_legacy
        yield _make_rule(
            expected, fields.get(_USE, opt_out), every_test if is_timed else frozenset()
        )
    elif folder == "partially_accepted":
        below_full = (0, problem.full_score - _MIN_LOSS)
        yield _Rule(
            Expectation(_read_expectation(Fields()).verdicts, score=below_full), frozenset()
        )
    for pattern, fields in matching.items():
        if not (defaults and pattern == folder):
            stated = _read_expectation(fields) if _RULE_KEYS & fields.keys() else None
            yield _make_rule(stated, fields.get(_USE), every_test)
        for key in filter(keys.names_tests, fields):
            inner = read_fields(fields[key], key)
            tests = frozenset(name for name in every_test if _matches(key, name))
            stated = _read_expectation(inner) if _RULE_KEYS & inner.keys() else None
            stated = stated and replace(stated, group=key, tests=tests)
            yield _make_rule(stated, inner.get(_USE, opt_out), tests)


def _only_opts_out(fields: Fields) -> bool:
    opts_out = " ".join(fields.read_words(_USE)).lower() in ("false", "upper")
    return opts_out and not {"permitted", "required"} & fields.keys()


def _make_rule(expected: Expectation | None, use: Node | None, tests: frozenset[str]) -> _Rule:
    choice = use.choice(_USE, ("true", "false", "lower", "upper")) if use else "true"
    forbids_timeout = expected and expected.permitted and Verdict.TLE not in expected.permitted
    is_timed = choice == "lower" or (choice == "true" and forbids_timeout)
    return _Rule(expected, tests if is_timed else frozenset())


def _read_expectation(fields: Fields, permitted: str = _ANY, required: str = _ANY) -> Expectation:
    def verdicts(key: str, default: str) -> tuple[Verdict, ...]:
        stated = [item.choice("verdict", _VERDICTS) for item in fields.read_items(key)]
        names = stated or default.split()
        return tuple(dict.fromkeys(verdict for name in names for verdict in _VERDICTS[name]))

    scores = [node.parse_with("score", float) for node in fields.read_items("score")]
    return Expectation(
        verdicts("required", required),
        permitted=verdicts("permitted", permitted),
        score=(min(scores), max(scores)) if scores else None,
        message=" ".join(fields.read_words("message")),
    )


def _matches(pattern: str, name: str) -> bool:
    """Tells whether the pattern matches the name or a folder above it. A star matches no slash."""
    try:
        spellings = [words[0] for words in braces.expand([pattern.rstrip("/")])]
    except ValueError:
        spellings = [pattern]
    regexes = (re.sub(r"(\\\*)+", "[^/]*", re.escape(spelling)) for spelling in spellings)
    return any(re.match(f"{regex}(/|$)", name) for regex in regexes)
