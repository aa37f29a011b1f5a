"""Puts the jury's solutions in the folders of the verdicts that they will get there."""

import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from judge.export.draft import ExportDraft, dump_yaml
from judge.export.graders import choose_languages
from judge.export.layout import ExportFolder, predict_verdict
from judge.export.names import claim_name, sanitize_name
from judge.languages.lexer import strip_comments_and_strings
from judge.languages.solutions import language_family
from judge.model import JudgedSolution, Problem, Program, Solution, Verdict
from judge.store import Store

_FOLDERS = {
    Verdict.AC: "accepted",
    Verdict.WA: "wrong_answer",
    Verdict.TLE: "time_limit_exceeded",
    Verdict.RE: "run_time_error",
    Verdict.MLE: "run_time_error",
}
_OUTER_CLASS = re.compile(r"(?m)^(?:(?:public|final)\s+)*class\s+(\w+)")


def choose_solutions(draft: ExportDraft) -> list[Solution]:
    """Returns the jury's solutions that the receiving system can run."""
    chosen = []
    for solution in draft.problem.solutions:
        if not solution.expected:
            continue  # it is a contestant's
        if reason := _find_obstacle(draft.problem, solution, draft.store):
            draft.notes.append(f"{solution.name} is left out: {reason}")
        else:
            chosen.append(solution)
    return chosen


def file_solutions(draft: ExportDraft, judged: Sequence[JudgedSolution]) -> dict[str, Solution]:
    """Returns them by their paths under submissions/."""
    submissions, notes = {}, draft.notes
    taken: set[str] = set()
    for one in judged:
        solution, program = one.solution, one.solution.program
        if not (program and solution.expected):
            continue
        if one.missed:
            notes.append(f"{solution.name} does not get what the spec says: {one.missed[0].text}")
        if not (folder := _choose_folder(one, draft.layout)):
            notes.append(f"{solution.name} is left out: no folder stands for its verdict")
            continue
        files = _list_own_files(one.problem, program)
        if program.submitted:  # the grader's files would replace a solution of their name
            others = (other for other, _ in program.files if other != program.submitted)
            taken.update(f"{folder}/{other}".casefold() for other in (*others, "main.py"))
        # In a folder, a Java file can have its class's name.
        is_one_file = len(files) == 1 and program.language.base_id != "java"
        suffix = PurePosixPath(next(iter(files))).suffix if is_one_file else ""
        stem = PurePosixPath(sanitize_name(solution.name)).stem.replace(".", "_")
        submissions[claim_name(f"{folder}/{stem}", suffix, taken)] = solution
    return submissions


def make_submission_files(
    draft: ExportDraft, submissions: dict[str, Solution]
) -> Iterator[tuple[str, bytes]]:
    config: dict[str, dict[str, object]] = {}
    for label, solution in submissions.items():
        program = solution.program
        assert program
        folder, files = label.partition("/")[0], _list_own_files(draft.problem, program)
        if folder not in ("accepted", "partially_accepted"):
            # Our verdict is that of the first failure, and any other may follow it.
            config[folder] = {"permitted": ["AC", "WA", "TLE", "RTE"]}
        if PurePosixPath(label).suffix:
            yield f"submissions/{label}", draft.store.read(next(iter(files.values())))
            continue
        if draft.target == "domjudge":  # it finds a folder only by an entry of its own
            yield f"submissions/{label}/", b""
        is_alone = len(files) == 1 and not program.submitted
        for name, digest in files.items():
            source = draft.store.read(digest)
            own_name = _name_after_class(name, source) if is_alone else name
            yield f"submissions/{label}/{own_name}", source
        if program.submitted or is_alone:
            continue
        config[label] = {"entrypoint": program.entry}
        if language_family(program.language) == "python" and "main.py" not in files:
            yield f"submissions/{label}/main.py", _make_starter(program.entry)
    if config:
        yield "submissions/submissions.yaml", dump_yaml(config)


def _find_obstacle(problem: Problem, solution: Solution, store: Store) -> str:
    if not (program := solution.program):
        return solution.refusal
    if problem.languages and language_family(program.language) not in choose_languages(problem):
        return "its language will not be allowed"
    names = filter(None, (problem.task.io.input, problem.task.io.output))
    if any(name.encode() in store.read(digest) for name in names for _, digest in program.files):
        return "it uses named files"
    return ""


def _choose_folder(judged: JudgedSolution, layout: ExportFolder) -> str:
    """Returns "" if the receiving system would object to it in every folder."""
    judgement, solution = judged.judgement, judged.solution
    if judgement.score is None:  # it could not be judged here, so its label must do
        labelled = {verdict for rule in solution.expected for verdict in rule.verdicts}
        is_plain = labelled == {Verdict.AC} or (
            len(labelled) == 1 and not judged.problem.has_subtasks
        )
        return _FOLDERS.get(labelled.pop(), "") if is_plain else ""
    is_borderline = any(
        {Verdict.AC, Verdict.TLE} <= set(rule.verdicts) for rule in solution.expected
    )
    if judgement.verdict == Verdict.CE or is_borderline:
        return ""
    verdict = predict_verdict(layout, judged)
    if verdict == Verdict.AC and judgement.verdict != Verdict.AC:
        return "partially_accepted" if judgement.score < judgement.max_score - 1e-4 else ""
    return _FOLDERS.get(verdict, "")


def _list_own_files(problem: Problem, program: Program) -> dict[str, str]:
    grader = problem.graders.get(language_family(program.language))
    jurys = dict(grader.files) if grader else {}
    return {name: digest for name, digest in program.files if name not in jurys}


def _name_after_class(name: str, source: bytes) -> str:
    """We find the class that starts a Java program. Other systems go by the file's name."""
    if not name.endswith(".java"):
        return name
    code = strip_comments_and_strings(source.decode(), "java")
    main = re.search(r"\bvoid\s+main\b", code)
    classes = _OUTER_CLASS.findall(code[: main.start()]) if main else []
    return f"{classes[-1]}.java" if classes else name


def _make_starter(entry: str) -> bytes:
    """problemtools starts main.py, or else whichever file comes first."""
    return (
        "import os\nimport runpy\nimport sys\n\n"
        f"entry = os.path.join(os.path.dirname(os.path.abspath(__file__)), {entry!r})\n"
        "sys.path.insert(0, os.path.dirname(entry))\n"
        'runpy.run_path(entry, run_name="__main__")\n'
    ).encode()
