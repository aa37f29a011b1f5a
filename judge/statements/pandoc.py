"""Runs pandoc in its sandbox, where it reads no file and no address, within limits."""

import json
import re
from itertools import accumulate

import pypandoc

from judge.errors import Place, UsageError
from judge.model import MIB
from judge.statements.processes import RUNAWAY_HINT, Message, run_converter
from judge.statements.tree import Node

MAX_SECONDS = 20
_MAX_MEMORY_MIB = 512
_MAX_OUTPUT_BYTES = 16 * MIB
_MAX_DEPTH = 150
"""Of the tree, which is walked by recursion. A list within a list adds four to it."""
_OUT_OF_MEMORY = 251
_TREE_VERSION = [1, 23, 1]


def read(text: str, markup: str, place: Place) -> tuple[list[Node], list[Message]]:
    tree, log = _convert(text, place, f"--from={markup}", "--to=json")
    if _measure_depth(tree) > _MAX_DEPTH:
        raise UsageError("the statement is nested too deeply", place)
    return json.loads(tree)["blocks"], log


def write(blocks: list[Node], markup: str, place: Place, *flags: str) -> tuple[str, list[str]]:
    """Returns the text, and the formulas that could not be converted."""
    tree = json.dumps({"pandoc-api-version": _TREE_VERSION, "meta": {}, "blocks": blocks})
    plain = ("--wrap=none", "--syntax-highlighting=none")
    text, log = _convert(tree, place, "--from=json", f"--to={markup}", *plain, *flags)
    return text, [entry["contents"] for entry in log if entry["type"] == "CouldNotConvertTeXMath"]


def _convert(text: str, place: Place, *flags: str) -> tuple[str, list[Message]]:
    """pypandoc's own functions have no time limit, so it only finds the program."""
    command = [pypandoc.get_pandoc_path(), "+RTS", f"-M{_MAX_MEMORY_MIB}m", "-RTS", "--sandbox"]
    command += ["--quiet", "--log=log.json", "--data-dir=.", *flags, "input"]
    done, log = run_converter(command, {"input": text.encode(errors="replace")}, MAX_SECONDS, place)
    if done.returncode == _OUT_OF_MEMORY or len(done.stdout) > _MAX_OUTPUT_BYTES:
        raise UsageError("the statement grows past the limit on its size", place, RUNAWAY_HINT)
    if done.returncode:
        raise _syntax_error(done.stderr.decode(errors="replace"), place)
    return done.stdout.decode(), log


def _measure_depth(tree: str) -> int:
    brackets = re.findall(r"[][{}]", re.sub(r'"(?:\\.|[^"\\])*+"', "", tree))
    return max(accumulate(1 if bracket in "[{" else -1 for bracket in brackets))


def _syntax_error(printed: str, place: Place) -> UsageError:
    position = re.search(r"\(line ([0-9]+), column [0-9]+\):?", printed)
    if not position:
        return UsageError("cannot read the statement", place, detail=printed[:1000])
    explained = printed[position.end() :].strip().splitlines()
    reasons = [line for line in explained if line.startswith(("unexpected", "expecting"))]
    return UsageError(
        f"cannot read the statement: {', '.join(reasons or explained[:1])}",
        Place(place.file, int(position[1])),
        "look for a brace, a $ or an environment that is not closed",
    )
