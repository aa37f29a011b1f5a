"""Every command and flag."""

import argparse
import re
from collections.abc import Callable, Sequence
from typing import NoReturn, TypeVar

from judge import units
from judge.cli.options import Options

T = TypeVar("T")

_EPILOG = """\
exit status: 0 all as expected; 1 a solution missed its verdict, or something was found;
2 bad usage or input; 3 a checker, generator, toolchain or the machine failed"""

_PROBLEM = "an id under problems/, or the path of a problem or an ICPC or Polygon package"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        from judge.errors import UsageError

        raise UsageError(message, hint=f"see `{self.prog} --help`")


def parse(argv: Sequence[str]) -> Options:
    top = _Parser(
        prog="judge", description="Judges solutions to programming problems.", epilog=_EPILOG
    )
    top.add_argument("--version", action="store_true", help="show the version")
    commands = top.add_subparsers(metavar="COMMAND", title="commands")
    for name, (summary, add_arguments) in _COMMANDS.items():
        if name in argv[:1]:
            parser = _Parser(prog=f"judge {name}", description=summary, allow_abbrev=False)
            add_arguments(parser)
            return parser.parse_intermixed_args(argv[1:], Options(command=name))
        commands.add_parser(name, help=summary)
    if argv and not argv[0].startswith("-"):
        from judge.errors import UsageError, suggest_spelling

        raise UsageError(f"unknown command {argv[0]}", hint=suggest_spelling(argv[0], _COMMANDS))
    if top.parse_args(argv or ["--help"]).version:
        from importlib.metadata import version

        print(f"judge {version('judge-harness')}")
    top.exit()


def _add_run_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "With no PROBLEM, `judge run a.cpp` uses the samples beside it, such as 1.in."
    parser.add_argument("problem", metavar="PROBLEM", nargs="?", help=f"{_PROBLEM}; default: all")
    parser.add_argument(
        "solutions", metavar="SOLUTION", nargs="*", help="a source file or folder; default: all"
    )
    parser.add_argument(
        "--test",
        action="append",
        metavar="NAME",
        help="only this test, or those that match a pattern",
    )
    parser.add_argument("--watch", action="store_true", help="judge again after each change")
    parser.add_argument(
        "--dialogue", action="store_true", help="show what an interactive run's two sides wrote"
    )
    _add_debug_flag(parser)
    _add_language_flag(parser)
    _add_judging_flags(parser)


def _add_grade_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("submissions", metavar="SUBMISSIONS", help="a folder or zip of contestants' work")
    add("--problem", metavar="PROBLEM", help="the one problem to grade; default: by file names")
    add("--dry-run", action="store_true", help="only show who sent what for which problem")
    add(
        "--count",
        choices=("best", "last", "subtasks"),
        help="which of several attempts; subtasks takes the best score on each",
    )
    add("--challenge", type=_parse_seconds, metavar="SECONDS", help="stress-test those that pass")
    add("--save", action="store_true", help="add the inputs that break them, and grade again")
    _add_seed_flag(parser)
    add("--rules", metavar="FILE", help="names of files, weights, lateness and overrides, in YAML")
    add("--roster", metavar="FILE", help="the learning system's gradebook, or a list of names")
    add("--gradebook", metavar="OUT", help="write the roster again, with the marks filled in")
    add("--column", metavar="NAME", help="the roster's column for the marks")
    add("--feedback", metavar="DIR", help="write a file for each contestant; FILE.zip to upload")
    add("--show-tests", action="store_true", help="let feedback show secret tests too")
    _add_report_flags(parser, "csv")
    _add_judging_flags(parser)


def _add_stress_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "judge stress [PROBLEM] [SOLUTION ...] [options]"
    parser.epilog = "example: judge stress fast.cpp --against brute.py --validator validator.py"
    add = parser.add_argument
    add("names", metavar="PROBLEM, SOLUTION", nargs="*", help="default: all that should be right")
    add(
        "--gen",
        action="append",
        metavar="COMMAND",
        help="or auto, from the validator; default: the spec's lines, else auto",
    )
    add("--against", metavar="SOLUTION", help="writes the answers; default: the main solution")
    add("--checker", metavar="VALUE", help="as in a spec: checker.py, yesno, '{float: 1e-6}'")
    add(
        "--validator",
        metavar="VALUE",
        help="as in a spec; inputs are drawn from it, and shrunk by it",
    )
    add("--seconds", type=_parse_seconds, metavar="S", help="how long to search; default: 15")
    add("--runs", type=_make_count_parser(10**12), metavar="N", help="how many inputs to try")
    add("--shrink", type=_parse_seconds, metavar="S", help="how long to shrink, at most")
    add("--slowest", action="store_true", help="search for the input that takes longest")
    add("--input", metavar="FILE", help="try and shrink this one input")
    add("--out", metavar="DIR", help="where to write what is found; default: in the store")
    _add_debug_flag(parser)
    _add_seed_flag(parser)
    _add_saving_flags(
        parser,
        "make what is found a test of the problem",
        "search within this group, and save in it",
    )
    _add_language_flag(parser)
    _add_cluster_flag(parser)
    _add_limit_flags(parser)
    _add_report_flags(parser, "json")
    _add_engine_flags(parser)


def _add_audit_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("problems", metavar="PROBLEM", nargs="*", help=f"{_PROBLEM}; default: all")
    add(
        "--only",
        metavar="CHECK,...",
        help="of checker, validator, bounds, generators, tests, limits, mutants",
    )
    add(
        "--mutants",
        type=_make_count_parser(100_000),
        metavar="N",
        help="how many to make of each right solution; default: 30 to 150, more for fewer tests",
    )
    _add_saving_flags(parser, "add the tests that close the holes", "where --save puts tests")
    _add_limit_flags(parser)
    _add_report_flags(parser, "json")
    _add_engine_flags(parser)


def _add_generate_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=_PROBLEM)
    parser.add_argument("--out", metavar="DIR", required=True, help="where to write them")
    parser.add_argument(
        "--random",
        type=_make_count_parser(100_000),
        metavar="N",
        help="write N fresh stress tests instead",
    )
    _add_seed_flag(parser)
    _add_engine_flags(parser)


def _add_check_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=_PROBLEM)
    parser.add_argument("input", metavar="INPUT")
    parser.add_argument("output", metavar="OUTPUT", nargs="?")
    parser.add_argument("answer", metavar="ANSWER", nargs="?", help="default: the main solution's")
    _add_engine_flags(parser)


def _add_export_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=_PROBLEM)
    parser.add_argument("--out", metavar="FILE.zip", required=True, help="the package to write")
    parser.add_argument(
        "--format",
        choices=("icpc", "domjudge"),
        help="default: icpc, for Kattis and problemtools",
    )
    _add_engine_flags(parser)


def _add_init_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", metavar="DIR")


def _add_new_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("id", metavar="ID", help="its folder's name under problems/")
    kinds = ("batch", "subtasks", "interactive", "grader", "function", "output-only")
    parser.add_argument("--kind", choices=kinds, help="default: batch")


def _add_time_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help=_PROBLEM)
    parser.add_argument("--save", action="store_true", help="write the limit into problem.yaml")
    _add_report_flags(parser, "json")
    _add_engine_flags(parser)


def _add_statement_arguments(parser: argparse.ArgumentParser) -> None:
    _add_publishing_arguments(parser, "FILE", "an .html page or a .pdf; several make a booklet")


def _add_handout_arguments(parser: argparse.ArgumentParser) -> None:
    _add_publishing_arguments(parser, "FILE.zip", "the zip to write")


def _add_publishing_arguments(parser: argparse.ArgumentParser, file: str, summary: str) -> None:
    add = parser.add_argument
    add("problems", metavar="PROBLEM", nargs="*", help=f"{_PROBLEM}; default: all")
    add("--out", metavar=file, required=True, help=summary)
    add("--title", metavar="TEXT", help="for a booklet's cover")
    add("--lang", metavar="CODE", help="which of a statement's translations, such as en or ru")
    _add_engine_flags(parser)


def _add_doctor_arguments(parser: argparse.ArgumentParser) -> None:
    _add_engine_flags(parser)


def _add_clean_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("problems", metavar="PROBLEM", nargs="*", help="keep what these use; default: all")
    add("--all", action="store_true", help="keep nothing")
    _add_encoding_flag(parser)


def _add_debug_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--debug",
        action="store_true",
        help="rerun a failure in a checked build, and show the line of a crash or an overflow",
    )


def _add_seed_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--seed",
        type=_make_count_parser(2**63, 0),
        metavar="N",
        help="repeats a run; default: random",
    )


def _add_saving_flags(parser: argparse.ArgumentParser, summary: str, group: str) -> None:
    parser.add_argument("--save", action="store_true", help=summary)
    parser.add_argument(
        "--group", metavar="NAME", help=f"{group}; by default a test joins the last that it fits"
    )


def _add_cluster_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cluster", metavar="ADDRESS", help="run on this Dask scheduler's workers")


def _add_language_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        metavar="ID",
        help="of the solutions named, such as pypy; default: by extension",
    )


def _add_judging_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all-tests", action="store_true", help="go on past a failure")
    _add_limit_flags(parser)
    _add_report_flags(parser, "json", "junit", "html")
    _add_cluster_flag(parser)
    _add_engine_flags(parser)


def _add_limit_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--time",
        type=_as_argument_type(units.parse_time_ms),
        metavar="1.5s",
        help="override the time limit",
    )
    parser.add_argument(
        "--memory",
        type=_as_argument_type(units.parse_bytes),
        metavar="64MiB",
        help="override the memory limit",
    )


def _add_report_flags(parser: argparse.ArgumentParser, *kinds: str) -> None:
    for kind in kinds:
        parser.add_argument(
            f"--{kind}", metavar="FILE", help=f"write a {kind.upper()} report; - is standard output"
        )


def _add_engine_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-j",
        "--jobs",
        type=_make_count_parser(1024),
        metavar="N",
        help="programs at once; default: the usable cores",
    )
    parser.add_argument("--rejudge", action="store_true", help="run again what has a stored result")
    levels = ("auto", "namespaces", "landlock", "none")
    parser.add_argument("--isolation", choices=levels, help="default: the strongest that works")
    _add_encoding_flag(parser)
    parser.add_argument("-v", "--verbose", action="store_true", help="show more")


def _add_encoding_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--encoding",
        type=_as_argument_type(_check_encoding),
        metavar="NAME",
        help="of sources that are not UTF-8 and declare none, such as cp1252; default: a guess",
    )


def _check_encoding(name: str) -> str:
    from judge.text import check_encoding

    return check_encoding(name)


def _as_argument_type(parse: Callable[[str], T]) -> Callable[[str], T]:
    def convert(text: str) -> T:
        try:
            return parse(text)
        except ValueError as error:
            raise argparse.ArgumentTypeError(str(error)) from None

    return convert


def _parse_seconds(text: str) -> float:
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?|\.[0-9]+", text):
        return float(text)
    return _as_argument_type(units.parse_time_ms)(text) / 1000


def _make_count_parser(most: int, least: int = 1) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and least <= int(text) <= most):
            raise argparse.ArgumentTypeError(
                f"{text} is not a whole number from {least} to {most:,}"
            )
        return int(text)

    return convert


_COMMANDS: dict[str, tuple[str, Callable[[argparse.ArgumentParser], None]]] = {
    "run": ("judge solutions", _add_run_arguments),
    "grade": ("grade a class: a folder or zip of contestants' work", _add_grade_arguments),
    "stress": ("search random inputs for a failure, and shrink it", _add_stress_arguments),
    "audit": ("test a problem: its checker, validator, limits and tests", _add_audit_arguments),
    "generate": ("write a problem's tests as NAME.in and NAME.ans", _add_generate_arguments),
    "check": ("validate an input, or check an output", _add_check_arguments),
    "time": ("measure the solutions, and suggest a time limit", _add_time_arguments),
    "statement": ("write statements as a page or a PDF", _add_statement_arguments),
    "handout": ("write a zip of all that contestants may see", _add_handout_arguments),
    "export": ("write a problem as an ICPC or DOMjudge package", _add_export_arguments),
    "init": ("make a workspace with three example problems", _add_init_arguments),
    "new": ("add a small working problem to start from", _add_new_arguments),
    "schema": ("print the JSON Schema of problem.yaml, for editors", lambda _: None),
    "clean": ("remove from the store what the problems no longer use", _add_clean_arguments),
    "doctor": ("show which isolation levels and languages work here", _add_doctor_arguments),
}
