"""Reads what DOMjudge adds to a package: domjudge-problem.ini, .timelimit, and tags in sources."""

import re

from msgspec.structs import replace

from judge.files.yamltree import Fields, Node
from judge.model import Expectation, Problem, Solution, Verdict
from judge.problems.package import Package

_SPECIAL_PROGRAMS = ("special_compare", "special_run")
_JUDGING_KEYS = ("timelimit", "special_compare_args", *_SPECIAL_PROGRAMS)
_OTHER_KEYS = (
    *("name", "probid", "short-name", "shortname", "externalid", "color", "points", "cid"),
    *("allow_submit", "allow_judge"),
)
_SETTING = re.compile(r"""\s*([\w.-]+)\s*=\s*(?:"(.*)"|'(.*)'|([^;]*))""")
_TAG = re.compile(r"@EXPECTED_(RESULTS|SCORE)@:(.*)", re.IGNORECASE)
_SCORE = re.compile(r"\s*([0-9]{1,15}(?:\.[0-9]{0,15})?)\s*(\*/\s*)?")
_VERDICTS = {
    **dict.fromkeys(("correct", "accepted"), (Verdict.AC, Verdict.PA)),
    **dict.fromkeys(("wrong_answer", "no_output"), (Verdict.WA,)),
    **dict.fromkeys(("timelimit", "time_limit_exceeded"), (Verdict.TLE, Verdict.OLE)),
    **dict.fromkeys(("run_error", "run_time_error"), (Verdict.RE, Verdict.MLE)),
    "output_limit": (Verdict.OLE,),
    "compiler_error": (Verdict.CE,),
}
_ANY_RUN = tuple(verdict for verdict in Verdict if verdict not in ("CE", "JE", "SKIP"))


def read_ini(package: Package) -> Fields:
    """Returns the settings that have a value."""
    settings = Fields()
    for place in package.read_lines(package.root / "domjudge-problem.ini"):
        found = _SETTING.match(place.text)
        if found and (value := (found[2] or found[3] or found[4] or "").strip()):
            settings[found[1]] = Node(value, place)
    package.check_keys(settings, _JUDGING_KEYS, _OTHER_KEYS)
    return settings


def find_time_limit(package: Package, ini: Fields) -> Node | None:
    for place in package.read_lines(package.root / ".timelimit"):
        if words := place.text.split():
            return Node(words[0], place)
    return ini.get("timelimit")


def require_own_programs(package: Package, ini: Fields) -> None:
    """These keys name a program that is installed in DOMjudge, and is not in the package."""
    has_validator = any((package.root / f"output_validator{end}").is_dir() for end in ("", "s"))
    for key in _SPECIAL_PROGRAMS:
        if key in ini and ini[key].value != key.removeprefix("special_") and not has_validator:
            raise package.refuse(f"DOMjudge's program {ini[key].value} ({key})", ini[key].place)


def apply_tags(package: Package, problem: Problem, solution: Solution) -> Solution:
    """Expected results take the place of the folder's rule. An expected score is added to it."""
    assert solution.program
    expected, scores = solution.expected, []
    for _, digest in solution.program.files:
        text = package.programs.store.read(digest).decode(errors="replace")
        for kind, value in _TAG.findall(text):
            if kind.upper() == "SCORE" and (score := _SCORE.fullmatch(value)):
                scores.append(float(score[1]))
                continue
            names = re.findall(r"[a-z_]+", value.lower().replace("-", "_"))
            verdicts = tuple(verdict for name in names for verdict in _VERDICTS.get(name, ()))
            if not verdicts:
                package.notes.append(f"the tag in {solution.label} names no result that we know")
            expected = (Expectation(verdicts),) if verdicts else ()
    if scores and not problem.gives_partial_scores:
        package.notes.append(f"{solution.label} expects a score, and the problem is pass-fail")
    elif scores:
        expected += (Expectation(_ANY_RUN, score=(scores[0], scores[0])),)
    return replace(solution, expected=expected)
