"""The flags of `serve`, `accounts` and `backup`."""

import argparse
import re

from judge.cli import flags


def add_serve_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    _add_contest_arguments(parser)
    add("--port", type=flags.make_count_parser(65_535, 0), metavar="N", help="default: 8000")
    add("--host", metavar="H", help="default: 127.0.0.1; 0.0.0.0 lets other machines in")
    add("--url", type=_check_url, help="the address that people type, behind a reverse proxy")
    add("--new-password", action="store_true", help="give the organiser a new password")
    flags.add_cluster_flag(parser)
    flags.add_jobs_flag(parser)
    flags.add_isolation_flag(parser)


def add_accounts_arguments(parser: argparse.ArgumentParser) -> None:
    _add_contest_arguments(parser)
    add = parser.add_argument
    add("people", metavar="PEOPLE.csv", help="has a column `name`, and may have `username`")
    add("--out", metavar="FILE", required=True, help="a CSV of names, usernames and passwords")


def add_backup_arguments(parser: argparse.ArgumentParser) -> None:
    _add_contest_arguments(parser)
    parser.add_argument("--out", metavar="DIR", required=True, help="a new folder for the copy")


def _add_contest_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "contest",
        metavar="CONTEST",
        nargs="?",
        help="a contest.yaml or its folder; default: the one here, else practice on all problems",
    )
    add("--data", metavar="DIR", help="default: contest-data/ID, beside contest.yaml")
    add("--database", metavar="URL", help="postgresql://...; default: SQLite in the data folder")
    flags.add_encoding_flag(parser)


def _check_url(text: str) -> str:
    if not (found := re.fullmatch(r"(https?)://([\w.-]+|\[[\w:]+\])(:[0-9]+)?/?", text.lower())):
        raise argparse.ArgumentTypeError("write it like https://contest.example.org, with no path")
    scheme, host, port = found.groups("")
    is_usual_port = (scheme, port) in (("http", ":80"), ("https", ":443"))
    return f"{scheme}://{host}{'' if is_usual_port else port}/"
