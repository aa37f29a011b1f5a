"""Reads a problem, and makes all that the server shows of it. Later edits do not reach it."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from judge.core.judging.jury import require_passable_tests, try_graders
from judge.core.judging.preparing import PreparedProblem
from judge.core.judging.samples import build_samples
from judge.core.runner import Runner
from judge.errors import UsageError
from judge.files.zips import make_zip
from judge.handout.gathering import gather_files
from judge.model import Interactive, Language, Problem, Statement
from judge.standings.subtasks import Subtasks
from judge.statements.chapters.chapter import build_chapter
from judge.statements.reading.finding import has_statement, read_statement
from judge.statements.reading.pdfs import read_pdfs
from judge.statements.writing.html import write_body
from judge.store import key_of


class ServedProblem(NamedTuple):
    name: str
    prepared: PreparedProblem
    subtasks: Subtasks
    limits: list[tuple[str, str]]
    statement: Markup
    statement_language: str
    version: str
    """Changes with whatever contestants read, so that an open page can tell them."""
    pdf: bytes
    """The statement, where the problem has it only in that form."""
    handout: bytes
    """A zip of the samples and the other public files. Empty if there are none."""
    warnings: Sequence[str]
    label: str = ""
    """Its letter, which the contest gives it."""

    @property
    def is_absent(self) -> bool:
        return not self.prepared.cases

    @property
    def id(self) -> str:
        return self.prepared.id

    @property
    def digest(self) -> str:
        return self.prepared.digest

    @property
    def problem(self) -> Problem:
        return self.prepared.problem

    @property
    def takes_trials(self) -> bool:
        """A trial must not run a secret program of the jury's on a contestant's input."""
        runs_a_secret = isinstance(self.problem.task, Interactive) or self.problem.has_secret_grader
        return not self.problem.takes_outputs and not runs_a_secret


def load_problem(
    runner: Runner, prepared: PreparedProblem, languages: Sequence[Language]
) -> ServedProblem:
    require_passable_tests(runner, prepared)
    warnings = list(try_graders(runner, prepared, languages))
    programs = runner.workspace.programs
    # A zip has to be unpacked again for its statement, and the time limit is known by now.
    problem = runner.read_problem(os.path.abspath(prepared.origin))
    problem = replace(problem, limits=prepared.limits, timing=None)
    statement, pdfs = Statement(problem.path, "markdown", "", "en"), {}
    if has_text := has_statement(problem, programs):
        statement = read_statement(problem, programs)
    elif not (pdfs := read_pdfs(problem)):
        warnings.append(f"{problem.id} has no statement, so only its samples are shown")
    try:
        samples = build_samples(runner, problem)
    except UsageError as error:
        samples = []
        warnings.append(f"{problem.id} has no samples to download: {error.message}")
    files = gather_files(problem, samples, list(prepared.cases.values()), programs)
    if len(pdfs) > 1:  # the page links to the first, and the translations are in the zip
        files |= pdfs
    shown = samples if statement.samples is None else statement.samples
    names = {language.id: language.name for language in programs.languages}
    chapter = build_chapter(problem, statement, shown, "", names)
    body = write_body(chapter)
    if has_text:
        warnings += chapter.source.warnings
    for warning in warnings:
        runner.progress.warn(problem.unpacked.show(warning) if problem.unpacked else warning)
    pdf = next(iter(pdfs.values()), b"")
    handout = make_zip(files.items()) if files else b""
    return ServedProblem(
        name=chapter.name,
        prepared=prepared,
        subtasks=Subtasks(prepared.problem),
        limits=chapter.limits,
        statement=body,
        statement_language=chapter.language,
        pdf=pdf,
        version=key_of(chapter.name, chapter.limits, str(body), pdf, handout)[:12],
        handout=handout,
        warnings=warnings,
    )


def make_absent_problem(id: str, path: str, warning: str) -> ServedProblem:
    """Holds the letter of a problem whose files cannot be read."""
    problem = Problem(id, id, path, (), ())
    return ServedProblem(
        name=id,
        prepared=PreparedProblem(problem, (), path),
        subtasks=Subtasks(problem),
        limits=[],
        statement=Markup(),
        statement_language="en",
        version="",
        pdf=b"",
        handout=b"",
        warnings=[warning],
    )
