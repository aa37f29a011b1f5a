"""The package's output validator and input validators: our programs, behind an adapter."""

from collections.abc import Sequence

from judge.export.bundles import add_bundle
from judge.export.draft import ExportDraft
from judge.model import Case, Comparison, Group, Interactive, Problem, Tool

_DEFAULT_FLAGS = {"tokens": ["case_sensitive"], "yesno": []}


def can_ship(tool: Tool) -> bool:
    return tool.program.language.base_id in ("c", "cpp", "python")


def find_default_flags(problem: Problem) -> list[str] | None:
    """Returns None unless the format's own validator can compare as the problem's checker does."""
    checker = problem.task.checker
    return _DEFAULT_FLAGS.get(checker.name) if isinstance(checker, Comparison) else None


def make_group_flag(problem: Problem, group: Group) -> str:
    """Flags are split at spaces, which a group's name may hold."""
    return f"group={problem.groups.index(group) + 1}"


def add_output_validator(draft: ExportDraft) -> None:
    problem = draft.problem
    if find_default_flags(problem) is not None:
        return
    role, tool = "checker", problem.task.checker or Comparison()
    if isinstance(problem.task, Interactive):
        role, tool = "interactor", problem.task.interactor
    about: dict[str, object] = {"role": role, "args": tool.args}
    program = None
    if isinstance(tool, Comparison):
        about |= {"protocol": "standard", "entry": tool.name}
    else:
        about |= {"protocol": tool.protocol, "worth": tool.worth}
        program = tool.program
    top = "output_validators" if draft.target == "domjudge" else "output_validator"
    add_bundle(draft, f"{top}/{role}", about, program)


def add_input_validators(draft: ExportDraft) -> None:
    problem, notes = draft.problem, draft.notes
    # The flag "" stands for a test in no group with rules of its own.
    uses = [("", validator) for validator in problem.validators]
    for group in problem.groups:
        uses += [(make_group_flag(problem, group), validator) for validator in group.validators]
    if not problem.has_subtasks and len(uses) > len(problem.validators):
        notes.append("without points there are no groups, so their own rules are left out")
    for entry in dict.fromkeys(tool.program.entry for _, tool in uses if not can_ship(tool)):
        notes.append(f"the validator {entry} is left out: it is not in C, C++ or Python")
    uses = [(flag, tool) for flag, tool in uses if can_ship(tool)]
    tools = {(tool.program.entry, tool.program.files): tool for _, tool in uses}
    for number, tool in enumerate(tools.values(), 1):
        args = {flag: used.args for flag, used in uses if used.program == tool.program}
        about = {"role": "validator", "protocol": tool.protocol, "args": args}
        add_bundle(draft, f"input_validators/validator{number}", about, tool.program)
    if not tools:
        notes.append("the format wants a validator, so it gets one that takes only these tests")
        draft.files["input_validators/known_inputs.py"] = _list_known_inputs(draft.cases)


def _list_known_inputs(cases: Sequence[Case]) -> bytes:
    """One that took anything would vouch for inputs that nobody has checked."""
    digests = "".join(f'    "{digest}",\n' for digest in sorted({case.input for case in cases}))
    return (
        f"import hashlib\nimport sys\n\nKNOWN = {{\n{digests}}}\n\n"
        "sys.exit(42 if hashlib.sha256(sys.stdin.buffer.read()).hexdigest() in KNOWN else 43)\n"
    ).encode()
