"""The files under include/, which the receiving system adds to every submission."""

from collections.abc import Iterator
from pathlib import PurePosixPath

from judge.export.bundles import read_shipped
from judge.export.files import File
from judge.model import Grader, Problem
from judge.store import Store

LANGUAGE_CODES = {"c": "c", "cpp": "cpp", "java": "java", "python": "python3"}
"""In other languages a grader needs the solution under one name, which only we can give it."""


def choose_graders(problem: Problem) -> dict[str, Grader]:
    return {id: problem.graders[id] for id in choose_languages(problem) if id in problem.graders}


def choose_languages(problem: Problem) -> list[str]:
    """Returns those that the package will allow. It is empty where all are."""
    return [id for id in problem.languages or () if id in LANGUAGE_CODES or not problem.graders]


def make_grader_files(problem: Problem, store: Store, notes: list[str]) -> Iterator[File]:
    if others := [id for id in problem.languages or () if id not in choose_languages(problem)]:
        notes.append(f"{', '.join(others)} will not be allowed: its grader cannot work there")
    for id, grader in choose_graders(problem).items():
        files = {name: store.read(digest) for name, digest in grader.files}
        if id == "java":
            notes.append("a submission in Java must be the class Solution, in Solution.java")
            files.setdefault("Main.java", _make_java_starter(grader))
        else:
            entry = _free_name_main(grader, files)
            if id == "python":
                files["main.py"] = _make_launcher(["main.py", *files], entry, grader.function)
        for name, content in files.items():
            yield f"include/{LANGUAGE_CODES[id]}/{name}", content
    if "python" in choose_graders(problem):
        notes.append("a submission in Python may have any name but main.py or a grader's")


def _free_name_main(grader: Grader, files: dict[str, bytes]) -> str:
    """A grader called main would replace a contestant's file of that name. Returns its name."""
    entry = PurePosixPath(grader.entry)
    if entry.stem.lower() != "main":
        return grader.entry
    renamed = f"judge_grader{entry.suffix}"
    files[renamed] = files.pop(grader.entry)
    return renamed


def _make_launcher(jury_files: list[str], entry: str, function: str) -> bytes:
    call = f"\n\nlaunch({jury_files!r}, {entry!r}, {function!r})\n"
    return read_shipped("launcher.py") + call.encode()


def _make_java_starter(grader: Grader) -> bytes:
    """The format starts the class Main."""
    return (
        "public class Main {\n"
        "    public static void main(String[] args) throws Throwable {\n"
        f"        {PurePosixPath(grader.entry).stem}.main(args);\n"
        "    }\n"
        "}\n"
    ).encode()
