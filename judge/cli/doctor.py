"""`judge doctor`."""

import resource
import tempfile
from pathlib import Path

from judge.cli.context import Context
from judge.core.isolation import try_levels
from judge.core.judging.jury import try_languages
from judge.errors import BrokenToolchain, Error, JudgeError, MissingToolchain
from judge.model import MIB
from judge.quoting import printable_lines
from judge.reports.screen import Screen, Styled
from judge.store import Store, store_root
from judge.units import counted, show_bytes

_GUARANTEES = {
    "namespaces": "programs see only the toolchains and their own folder",
    "landlock": "programs can open only the toolchains and their own folder",
    "none": "limits only: programs can read and change your files",
}


def main(context: Context) -> int:
    context.store = Store(Path(context.enter_context(tempfile.TemporaryDirectory(prefix="judge-"))))
    screen, judge = context.screen, context.judge
    screen.print_line(Styled("Isolation", "bold"))
    for level, error in try_levels().items():
        suffix = " (in use)" if level == judge.isolation else ""
        _show_row(screen, level, error or _GUARANTEES[level] + suffix)
    languages = list(context.workspace.programs.languages)
    toolchains = context.perform(try_languages, languages)
    screen.print_line(Styled("Languages", "bold"))
    for language, toolchain in zip(languages, toolchains, strict=True):
        _show_row(screen, language.id, toolchain)
    screen.print_line(Styled("Machine", "bold"))
    _show_row(screen, "cores", f"{counted(judge.jobs, 'program')} at once")
    _show_row(screen, "stack", _describe_stack_limit())
    _show_row(screen, "store", str(store_root().absolute()))
    errors = [toolchain for toolchain in toolchains if isinstance(toolchain, JudgeError)]
    is_one_broken = not all(isinstance(error, MissingToolchain) for error in errors)
    return JudgeError.exit_code if is_one_broken else 0


def _describe_stack_limit() -> str | Error:
    hard_limit = resource.getrlimit(resource.RLIMIT_STACK)[1]
    if hard_limit == resource.RLIM_INFINITY or hard_limit >= 2048 * MIB:
        return "as large as the memory limit"
    message = f"capped at {show_bytes(hard_limit)}, so a crash is a judge error"
    return JudgeError(message, hint="start from a shell where `ulimit -Hs` is unlimited")


def _show_row(screen: Screen, name: str, found: str | Error) -> None:
    if isinstance(found, str):
        screen.print_line(Styled("  ✓ ", "green"), f"{name:<12}{found}")
        return
    is_absent = isinstance(found, MissingToolchain)
    screen.print_line(
        Styled("  - ", "dim") if is_absent else Styled("  ✗ ", "red"), f"{name:<12}{found}"
    )
    notes = printable_lines(found.detail)[:5]
    if not isinstance(found, BrokenToolchain):  # its hint is to run this command
        notes.append(found.hint)
    for note in filter(None, notes):
        screen.print_line(Styled(f"{'':<16}{note}", "dim"))
