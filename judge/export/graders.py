"""The files under include/, which the receiving system adds to every submission."""

from pathlib import PurePosixPath

from judge.export.bundles import read_shipped
from judge.export.draft import ExportDraft
from judge.model import Grader, Problem

LANGUAGE_CODES = {"c": "c", "cpp": "cpp", "java": "java", "python": "python3"}
"""In other languages a grader needs the solution under one name, which only we can give it."""
_JAVA_STARTER = """public class Main {
    public static void main(String[] args) throws Throwable {
        %s.main(args);
    }
}
"""
"""The format starts the class Main."""


def choose_graders(problem: Problem) -> dict[str, Grader]:
    return {id: problem.graders[id] for id in choose_languages(problem) if id in problem.graders}


def choose_languages(problem: Problem) -> list[str]:
    """Returns those that the package will allow. It is empty where all are."""
    return [id for id in problem.languages or () if id in LANGUAGE_CODES or not problem.graders]


def add_graders(draft: ExportDraft) -> None:
    problem, notes = draft.problem, draft.notes
    if others := [id for id in problem.languages or () if id not in choose_languages(problem)]:
        notes.append(f"{', '.join(others)} will not be allowed: its grader cannot work there")
    for id, grader in choose_graders(problem).items():
        files = {name: draft.store.read(digest) for name, digest in grader.files}
        entry = PurePosixPath(grader.entry)
        if id == "java":
            notes.append("a submission in Java must be the class Solution, in Solution.java")
            files.setdefault("Main.java", (_JAVA_STARTER % entry.stem).encode())
        elif entry.stem.lower() == "main":  # it would replace a contestant's file of that name
            entry = PurePosixPath(f"judge_grader{entry.suffix}")
            files[entry.name] = files.pop(grader.entry)
        if id == "python":
            notes.append("a submission in Python may have any name but main.py or a grader's")
            call = f"\n\nlaunch({['main.py', *files]!r}, {str(entry)!r}, {grader.function!r})\n"
            files["main.py"] = read_shipped("launcher.py") + call.encode()
        for name, content in files.items():
            draft.files[f"include/{LANGUAGE_CODES[id]}/{name}"] = content
