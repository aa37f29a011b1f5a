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
    uses = Counter(map(_identify, submissions))
    for judged in submissions:
        if (id := printable(judged.problem.id)) not in suites:
            suites[id] = SubElement(root, "testsuite", name=id)
            properties = SubElement(suites[id], "properties")
            SubElement(properties, "property", name="isolation", value=isolation)
        solution, name = judged.solution, judged.solution.name
        if uses[_identify(judged)] > 1:  # a CI server would merge cases of one name
            name = solution.label or solution.path
        if solution.contestant is not None:
            name = f"{solution.contestant}: {name}"
        suites[id].append(_make_testcase(judged, id, printable(name)))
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


def _identify(judged: JudgedSolution) -> tuple[str, str | None, str]:
    return judged.problem.id, judged.solution.contestant, judged.solution.name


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
