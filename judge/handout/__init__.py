"""Gathers the files that contestants may see. Only what is named here ever goes in."""

import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path, PurePosixPath

import checkers
from judge.errors import UsageError
from judge.handout.attachments import read_attachments
from judge.handout.cms import find_examples
from judge.languages.outputs import name_outputs
from judge.languages.programs import Programs
from judge.model import OUTPUTS, Case, Digest, Interactive, Problem, Sample, Tool
from judge.problems.pairing import pair_tests
from judge.store import digest_of
from judge.text import clean_test

File = tuple[str, bytes]

_SHORT_ANSWER_BYTES = 32


def gather_files(
    problem: Problem, samples: Sequence[Sample], cases: Sequence[Case], programs: Programs
) -> dict[str, bytes]:
    """`cases` may be empty if each test is in files. Attachments replace files of their names."""
    read, names = programs.store.read, name_outputs(problem)
    files, free_samples = dict(_sample_files(problem, samples)), problem.find_free_samples()
    for case in cases if problem.takes_outputs else ():
        if case.test.name not in free_samples:
            files[f"inputs/{names[case.test.name]}.in"] = read(case.input)
    if isinstance(problem.task, Interactive):
        files["testing_tool.py"] = Path(__file__).with_name("testing_tool.py").read_bytes()
    others = dict(_grader_files(problem, programs))
    if isinstance(problem.task, Interactive) and problem.handout.interactor:
        others |= _interactor_files(problem.task.interactor, programs)
    others |= read_attachments(problem, cases, programs)
    _require_no_secret(problem, cases, others, public=list(files.values()))
    return files | others


def _sample_files(problem: Problem, samples: Sequence[Sample]) -> Iterator[File]:
    bases = [PurePosixPath(sample.name).name for sample in samples]
    are_distinct = len({base.casefold() for base in bases}) == len(bases)
    for sample, base in zip(samples, bases, strict=True):
        stem = f"samples/{base if are_distinct else sample.name}"
        if sample.dialogue is None:
            yield f"{stem}.in", sample.input
            yield f"{stem}.ans", sample.answer
            continue
        yield f"{stem}.interaction", sample.dialogue
        if problem.handout.interactor:  # the input is the interactor's, and of no use without it
            yield f"{stem}.in", sample.input
            if sample.answer:
                yield f"{stem}.ans", sample.answer


def _grader_files(problem: Problem, programs: Programs) -> Iterator[File]:
    for language, grader in problem.graders.items() if problem.handout.grader else ():
        for name, digest in grader.files:
            yield f"{language}/{name}", programs.store.read(digest)


def _interactor_files(interactor: Tool, programs: Programs) -> dict[str, bytes]:
    program = interactor.program
    files = {f"interactor/{name}": programs.store.read(digest) for name, digest in program.files}
    if (language := program.language.base_id) in ("python", "cpp"):  # the testing tool runs these
        about = {
            "protocol": interactor.protocol,
            "language": language,
            "entry": program.entry,
            "gives_value": interactor.gives_value,
        }
        files["interactor/about.json"] = json.dumps(about).encode()
    if interactor.protocol == "api":
        files["interactor/library.zip"] = _zip_library()
    return files


def _zip_library() -> bytes:
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for path in sorted(Path(checkers.__file__).parent.glob("*.py")):
            archive.writestr(zipfile.ZipInfo(f"checkers/{path.name}"), path.read_bytes())
    return content.getvalue()


def _require_no_secret(
    problem: Problem, cases: Sequence[Case], files: dict[str, bytes], public: Sequence[bytes]
) -> None:
    """An interactor may import the checker, and a solution may be left among the attachments."""
    attached = {digest_of(clean_test(content)) for content in files.values()}
    examples = find_examples(problem, cases, attached)
    secrets = _describe_secrets(problem, cases, examples)
    harmless = {digest_of(content) for content in (b"", *public)}
    # The answer to an attached example may well be a secret test's too, if it is just YES or 0.
    for name in () if problem.takes_outputs else pair_tests(files).answers.values():
        if len(files[name]) <= _SHORT_ANSWER_BYTES:
            harmless |= {digest_of(files[name]), digest_of(clean_test(files[name]))}
    for name, content in files.items():
        for digest in {digest_of(content), digest_of(clean_test(content))} - harmless:
            if digest in secrets:
                raise UsageError(
                    f"the handout of {problem.id} would hold {secrets[digest]}, as {name}",
                    hint="take it out of the attachments, or out of what a public program needs",
                )


def _describe_secrets(
    problem: Problem, cases: Sequence[Case], examples: set[str]
) -> dict[Digest, str]:
    secrets: dict[Digest, str] = {}
    built = {case.test.name: (case.input, case.answer) for case in cases}
    shown = set()
    for test in problem.tests:
        files = built.get(test.name, (test.input, test.answer))
        digests = {file for file in files if isinstance(file, str)}
        if test.name in examples:
            shown |= digests
        elif not test.sample:
            secrets |= dict.fromkeys(digests, f"the secret test {test.name}")
    secrets = {digest: what for digest, what in secrets.items() if digest not in shown}
    task = problem.task
    tools = {"the checker": task.checker}
    if isinstance(task, Interactive) and not problem.handout.interactor:
        tools["the interactor"] = task.interactor
    for role, tool in tools.items():
        if isinstance(tool, Tool) and (entry := dict(tool.program.files).get(tool.program.entry)):
            secrets[entry] = role
    # A template that fails every test is often listed among the wrong solutions.
    for solution in (*problem.right_solutions, *problem.references):
        if program := solution.program:
            own = program.submitted or program.entry
            for name, digest in program.files:
                if name == own or program.language == OUTPUTS:
                    secrets[digest] = f"the solution {solution.name}"
    return secrets
