"""The valid inputs that have been tried, from which the new tests are chosen."""

import threading
from dataclasses import dataclass, field
from pathlib import Path

from msgspec.structs import replace

from judge.core.execution.jobs import Contender, TryInput, TryInputResult
from judge.core.runner import Runner
from judge.errors import JudgeError, MachineBusy, ToolTooSlow
from judge.harden.jury import Jury
from judge.harden.results import Dispute
from judge.model import Case, Digest, Outcome, Program, Tool, Verdict
from judge.store import digest_of
from judge.stress.learning.observing import LARGE_BYTES, Observation, Observer

_MAX_CANDIDATES = 6000
"""Past so many, a small input is kept only if it shows something new."""


@dataclass(eq=False)
class Candidate:
    digest: Digest
    size: int
    origin: str
    observation: Observation
    answer_lines: int
    outcomes: dict[str, Outcome]
    """Those of the right solutions that have run on it, by name."""
    content: bytes | Path
    """A large text is kept in a file."""
    is_present: bool = False
    """Whether the problem has it as a test already."""
    is_new: bool = False
    """Whether it was the first to show something."""
    case: Case | None = None
    """It is set once every right solution has passed."""
    is_refused: bool = False
    flips: list[str] = field(default_factory=list)
    """The places that it lies beside, at which the answer changes."""
    parts: list[Observation] = field(default_factory=list)
    """Those of the inputs that are packed in it."""

    @property
    def text(self) -> bytes:
        return self.content.read_bytes() if isinstance(self.content, Path) else self.content

    @property
    def is_small(self) -> bool:
        return self.size <= LARGE_BYTES


class CandidatePool:
    def __init__(
        self,
        runner: Runner,
        jury: Jury,
        observer: Observer,
        validators: tuple[Tool, ...],
        folder: Path,
    ) -> None:
        self.runner = runner
        self.jury = jury
        self.observer = observer
        self.runs = 0
        self.disputes: dict[tuple[str, str], Dispute] = {}
        self.allows_edits = bool(validators)
        """Without a validator, only what a generator has made is known to be valid."""
        self._validators = validators
        self._folder = folder
        self._by_digest: dict[Digest, Candidate] = {}
        self._cross_checked: set[Candidate] = set()
        self._lock = threading.Lock()

    def list_candidates(self) -> list[Candidate]:
        with self._lock:
            return [one for one in self._by_digest.values() if not one.is_refused]

    @property
    def is_full(self) -> bool:
        return len(self._by_digest) >= _MAX_CANDIDATES

    def has(self, text: bytes) -> bool:
        return digest_of(text) in self._by_digest

    def find_objection(self, text: bytes) -> str:
        """Returns the validator's, if any. It may crash on an input that it does not expect."""
        try:
            job = TryInput(text, self._validators, None, (), self.jury.problem.task)
            return self.runner.run(job).fault
        except (ToolTooSlow, MachineBusy):
            raise
        except JudgeError as error:
            return error.message

    def solve(self, text: bytes) -> TryInputResult | None:
        """Has the quickest right solution answer a valid input. Returns None if that fails."""
        problem, name = self.jury.problem, self.jury.quickest_first[0][0]
        result = self.runner.run(TryInput(text, (), self._get_reference(), (), problem.task))
        self.runs += 1
        is_unsure = result.is_tool_slow or (result.reference and result.reference.doubtful)
        if result.fault and not is_unsure:
            self._note_dispute(name, result.reference or Outcome(Verdict.JE, result.fault), text)
        return None if result.fault else result

    def examine(self, text: bytes, origin: str) -> Candidate | None:
        """Returns a valid input as a candidate, which `add` has yet to keep if it is new."""
        digest = digest_of(text)
        if known := self._by_digest.get(digest):
            return known
        if not (result := self.solve(text)):
            return None
        assert result.reference
        observation = self.observer.observe(text, result)
        content: bytes | Path = text
        if len(text) > LARGE_BYTES:
            (content := self._folder / digest).write_bytes(text)
        outcomes = {self.jury.quickest_first[0][0]: result.reference}
        return Candidate(
            digest, len(text), origin, observation, result.answer_lines, outcomes, content
        )

    def add(self, candidate: Candidate) -> Candidate:
        with self._lock:
            return self._by_digest.setdefault(candidate.digest, candidate)

    def judge(
        self, candidate: Candidate, programs: list[tuple[Program, int | None]]
    ) -> tuple[Outcome, ...]:
        """Each program comes with a time limit, if it is not to have the problem's."""
        problem, text = self.jury.judged_problem, candidate.text
        suspects = tuple(
            (program, problem.with_limits(time_ms, None).limits_for(program.language))
            for program, time_ms in programs
        )
        return self.runner.run(
            TryInput(text, (), self._get_reference(), suspects, problem.task)
        ).outcomes

    def verify(self, candidate: Candidate) -> None:
        """Runs every right solution on it, and refuses it if one fails."""
        text = candidate.text
        case, outcomes = self.jury.verify(self.runner.store.add(text))
        candidate.outcomes |= outcomes
        candidate.case, candidate.is_refused = case, not case
        for name, outcome in outcomes.items():
            if outcome.verdict != Verdict.AC:
                self._note_dispute(name, outcome, text)

    def verify_another(self) -> bool:
        """Looks for a dispute among the small inputs that have shown something new, and tells
        whether there was one to try."""
        if len(self.jury.right) < 2:
            return False
        with self._lock:
            waiting = (
                one
                for one in self._by_digest.values()
                if one.is_new
                and one.is_small
                and not (one.is_present or one.case or one in self._cross_checked)
            )
            if not (candidate := next(waiting, None)):
                return False
            self._cross_checked.add(candidate)
        self.verify(candidate)
        return True

    def _get_reference(self) -> Contender:
        program = self.jury.quickest_first[0][1]
        return program, self.jury.problem.limits_for(program.language)

    def _note_dispute(self, name: str, outcome: Outcome, text: bytes) -> None:
        if outcome.doubtful and outcome.verdict == Verdict.JE:  # the machine was too busy
            return
        store, key = self.runner.store, (name, outcome.verdict)
        with self._lock:
            dispute = self.disputes.get(key)
            count = dispute.inputs + 1 if dispute else 1
            if not dispute or len(text) < store.size(dispute.input):
                dispute = Dispute(name, outcome.verdict, outcome.message, count, store.add(text))
            self.disputes[key] = replace(dispute, inputs=count)
