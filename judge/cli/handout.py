"""`judge handout`."""

from judge.cli.context import Context
from judge.handout.feature import HandoutRequest, write_handout
from judge.reports.screen import Styled
from judge.units import counted

_MAX_LISTED = 6


def main(context: Context) -> int:
    request = context.build_request(HandoutRequest)
    result = context.perform(write_handout, request)
    context.screen.print_line(f"Wrote {result.path}, with {counted(len(result.names), 'file')}:")
    _list_files(context, result.names)
    return 0


def _list_files(context: Context, names: list[str]) -> None:
    """The setter is about to publish these, and so is shown every one that is not a test."""
    folders: dict[str, list[str]] = {}
    for name in names:
        folder, _, base = name.rpartition("/")
        folders.setdefault(folder, []).append(base)
    for folder, bases in folders.items():
        is_cut = folder.endswith(("/samples", "/inputs")) and not context.options.verbose
        if is_cut and len(bases) > _MAX_LISTED:
            bases[_MAX_LISTED:] = [f"and {len(bases) - _MAX_LISTED:,} more"]
        context.screen.print_line("  ", Styled(folder and f"{folder}/  ", "bold"), "  ".join(bases))
