"""Looks for the input on which each suspect takes longest."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from judge.model import Outcome, Verdict
from judge.stress.commands import CommandTemplate, GeneratorCommand, rng_for
from judge.stress.learning.varying import change_field
from judge.stress.search import Search, follow_auto_lines
from judge.stress.suspect import Suspect
from judge.stress.tester import Failure, StressInput

_TURNS_OF_A_LINE = 4


class SlowestSearch(Search):
    """A suspect that has crashed or passed a limit is tried no further."""

    def plan_rounds(
        self,
        templates: Sequence[CommandTemplate],
        seed: int,
        ramp: int,
        auto_lines: Sequence[Sequence[str]],
    ) -> Iterator[Iterable[GeneratorCommand]]:
        yield follow_auto_lines(self._generate_commands(templates, seed), auto_lines)

    def _generate_commands(
        self, templates: Sequence[CommandTemplate], seed: int
    ) -> Iterator[GeneratorCommand]:
        """Takes each shape and line at the largest sizes, and then varies the slowest so far."""
        turns = [
            (turn, number)
            for number, (*_, schedule) in enumerate(templates)
            for turn in range(len(schedule.survey.shapes) if schedule else _TURNS_OF_A_LINE)
        ]
        for turn, number in sorted(turns):
            yield templates[number].choose_largest(rng_for(seed, number, turn), turn)
        for index in count():
            rng = rng_for(seed, "slowest", index)
            leaders = [one.found.stress_input.command for one in self._suspects if one.found]
            if leaders and rng.chance(0.7) and (leader := rng.choice(leaders)):
                yield change_field(leader, (), rng)
            else:
                yield rng.choice(templates).choose(rng, 1)

    def _try_suspects(self, index: int, stress_input: StressInput) -> None:
        tester, suspects = self._tester, self.list_open(index)
        outcomes = tester.try_input(stress_input, [one.program for one in suspects]).outcomes
        for suspect, outcome in zip(suspects, outcomes, strict=True):
            if not _is_slower(outcome, suspect):
                continue
            # A lead must hold on a second run, or the noisiest run would win.
            case = tester.make_case(stress_input, None, "slow")
            outcome = min(outcome, tester.solve_again(suspect.program, case), key=_rank)
            with self._lock:
                if _is_slower(outcome, suspect):
                    suspect.found = Failure(stress_input, case, outcome)
                    if outcome.verdict != Verdict.AC:
                        suspect.found_index = index


def _is_slower(outcome: Outcome, suspect: Suspect) -> bool:
    return not suspect.found or _rank(outcome) > _rank(suspect.found.outcome)


def _rank(outcome: Outcome) -> tuple[bool, float]:
    return outcome.verdict != Verdict.AC, outcome.cpu_ms
