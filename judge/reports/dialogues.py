"""Shows what the two sides of interactive runs wrote, for `judge run --dialogue`."""

from collections.abc import Sequence

from judge.model import JudgedSolution
from judge.quoting import printable_lines
from judge.reports.failures import Read
from judge.reports.screen import VERDICT_STYLES, Screen, Styled

_LINES_AT_EACH_END = 15
_SPEAKERS = {"<": ("jury", "cyan"), ">": ("solution", "")}


def show(screen: Screen, read: Read, submissions: Sequence[JudgedSolution], verbose: bool) -> None:
    """Where there are several, each is cut to its beginning and its end."""
    runs = [
        (judged, test, test.output)
        for judged in submissions
        for test in judged.judgement.tests
        if test.is_dialogue and test.output
    ]
    for judged, test, transcript in runs:
        screen.print_line(
            Styled(f"{judged.solution.full_name} on {test.name}: ", "bold"),
            Styled(test.verdict, VERDICT_STYLES[test.verdict]),
            Styled(f"  {test.message}", "dim"),
        )
        lines = printable_lines(read(transcript).decode(errors="replace") or "(nothing)")
        if len(runs) > 1 and not verbose and (hidden := len(lines) - 2 * _LINES_AT_EACH_END) > 1:
            gap = f"({hidden:,} lines left out; --test or -v shows them)"
            lines[_LINES_AT_EACH_END:-_LINES_AT_EACH_END] = [gap]
        for line in lines:
            if line[:1] in _SPEAKERS:
                speaker, style = _SPEAKERS[line[:1]]
                screen.print_line(Styled(f"  {speaker:>8}  ", "dim"), Styled(line[2:], style))
            else:
                screen.print_line(Styled(f"{'':<12}{line}", "dim"))
        screen.print_line()
