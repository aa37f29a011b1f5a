"""The flags that several commands have, and how their values are read."""

import argparse
import re
from collections.abc import Callable
from typing import TypeVar

from judge import units

T = TypeVar("T")


def add_debug_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--debug",
        action="store_true",
        help="rerun a failure in a checked build, and show the line of a crash or an overflow",
    )


def add_seed_flag(parser: argparse.ArgumentParser, purpose: str = "repeats a run") -> None:
    parser.add_argument(
        "--seed",
        type=make_count_parser(2**63, 0),
        metavar="N",
        help=f"{purpose}; default: random",
    )


def add_saving_flags(parser: argparse.ArgumentParser, summary: str, group: str) -> None:
    parser.add_argument("--save", action="store_true", help=summary)
    parser.add_argument(
        "--group", metavar="NAME", help=f"{group}; by default a test joins the last that it fits"
    )


def add_statement_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--statement",
        metavar="FILE",
        help="as text, Markdown, TeX or HTML, for its bounds; default: statement.* by the samples",
    )


def add_cluster_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--cluster", metavar="ADDRESS", help="run on this Dask scheduler's workers")


def add_language_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--language",
        metavar="ID",
        help="of the solutions named, such as pypy; default: by extension",
    )


def add_judging_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--all-tests", action="store_true", help="go on past a failure")
    add_limit_flags(parser)
    add_report_flags(parser, "json", "junit", "html")
    add_cluster_flag(parser)
    add_engine_flags(parser)


def add_limit_flags(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--time",
        dest="time_ms",
        type=_as_argument_type(units.parse_time_ms),
        metavar="1.5s",
        help="override the time limit",
    )
    parser.add_argument(
        "--memory",
        dest="memory_bytes",
        type=_as_argument_type(units.parse_bytes),
        metavar="64MiB",
        help="override the memory limit",
    )


def add_report_flags(parser: argparse.ArgumentParser, *kinds: str) -> None:
    for kind in kinds:
        parser.add_argument(
            f"--{kind}", metavar="FILE", help=f"write a {kind.upper()} report; - is standard output"
        )


def add_engine_flags(parser: argparse.ArgumentParser) -> None:
    add_jobs_flag(parser)
    parser.add_argument("--rejudge", action="store_true", help="run again what has a stored result")
    add_isolation_flag(parser)
    add_encoding_flag(parser)
    parser.add_argument("-v", "--verbose", action="store_true", help="show more")


def add_jobs_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "-j",
        "--jobs",
        type=make_count_parser(1024),
        metavar="N",
        help="programs at once; default: the usable cores",
    )


def add_isolation_flag(parser: argparse.ArgumentParser) -> None:
    levels = ("auto", "namespaces", "landlock", "none")
    parser.add_argument("--isolation", choices=levels, help="default: the strongest that works")


def add_encoding_flag(parser: argparse.ArgumentParser) -> None:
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


def parse_seconds(text: str) -> float:
    if re.fullmatch(r"[0-9]{1,9}(\.[0-9]*)?|\.[0-9]+", text):
        return float(text)
    return _as_argument_type(units.parse_time_ms)(text) / 1000


def make_count_parser(maximum: int, minimum: int = 1) -> Callable[[str], int]:
    def convert(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and minimum <= int(text) <= maximum):
            raise argparse.ArgumentTypeError(
                f"{text} is not a whole number from {minimum} to {maximum:,}"
            )
        return int(text)

    return convert
