"""Renders JUnit XML for a CI server: a suite for each problem, a case for each solution."""

from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

from judge.model import JudgedSolution, Verdict
from judge.quoting import printable
from judge.reports.failures import compiler_lines, describe_misses


def render(submissions: Sequence[JudgedSolution], isolation: str) -> Iterator[str]:
    root = Element("testsuites", name="judge")
    suites: dict[str, Element] = {}
    for judged, name in zip(submissions, _name_testcases(submissions), strict=True):
        if (id := printable(judged.problem.id)) not in suites:
            suites[id] = SubElement(root, "testsuite", name=id)
            properties = SubElement(suites[id], "properties")
            SubElement(properties, "property", name="isolation", value=isolation)
        suites[id].append(_make_testcase(judged, id, name))
    for element in (root, *suites.values()):
        for total, tag in (
            ("tests", "testcase"),
            ("failures", "failure"),
            ("errors", "error"),
            ("skipped", "skipped"),
        ):
            element.set(total, str(len(element.findall(f".//{tag}"))))
    ElementTree.indent(root)
    yield f'<?xml version="1.0" encoding="utf-8"?>\n{ElementTree.tostring(root, "unicode")}\n'


def _name_testcases(submissions: Sequence[JudgedSolution]) -> Iterator[str]:
    """A CI server merges cases of one name. Only names that would collide are made longer."""

    def make_key(judged: JudgedSolution, name: str) -> tuple[str, str]:
        contestant = judged.solution.contestant
        full_name = name if contestant is None else f"{contestant}: {name}"
        return printable(judged.problem.id), printable(full_name)

    uses = Counter(make_key(judged, judged.solution.name) for judged in submissions)
    taken: Counter[tuple[str, str]] = Counter()
    for judged in submissions:
        solution = judged.solution
        key = make_key(judged, solution.name)
        if uses[key] > 1:
            key = make_key(judged, solution.label or solution.path)
        taken[key] += 1
        yield key[1] if taken[key] == 1 else f"{key[1]} ({taken[key]})"


def _make_testcase(judged: JudgedSolution, problem: str, name: str) -> Element:
    solution, verdict = judged.solution, judged.verdict
    seconds = sum(test.wall_ms for test in judged.judgement.tests) / 1000
    case = Element("testcase", classname=problem, name=name, time=f"{seconds:.3f}")
    reason = "; ".join(filter(None, (judged.judgement.message, *judged.judgement.notes)))
    message = f"{verdict}: {reason}" if reason else verdict
    lines = [
        printable(f"{test.name}: {test.verdict}: {test.message}")
        for test in judged.judgement.failures
    ]
    if verdict == Verdict.CE:
        lines += compiler_lines(judged.judgement.compiler_output, solution)
    if judged.judgement.has_judge_error:
        tag = "error"
    elif verdict == Verdict.SKIP:
        tag = "skipped"
    elif judged.missed:
        tag, message = "failure", f"{describe_misses(judged)}: {reason}".removesuffix(": ")
    elif solution.contestant is not None and verdict != Verdict.AC:
        tag = "failure"
    else:
        SubElement(case, "system-out").text = printable(message)
        return case
    SubElement(case, tag, message=printable(message), type=verdict).text = "\n".join(lines)
    return case
