"""Which level of isolation is used, and whether having none is acceptable.

It imports little, so that a command can begin with it.
"""

import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Literal

from judge.errors import JudgeError, MissingToolchain, UsageError, suggest_spelling
from judge.sandbox.levels import HINTS, LEVELS, open_level
from judge.sandbox.pool import SandboxPool

Need = Literal["if possible", "unless waived", "always"]
"""When isolation is needed. To name the level `none` is to waive it."""


class IsolationPolicy:
    def __init__(
        self, level: str, need: Need = "unless waived", pool: SandboxPool | None = None
    ) -> None:
        if level not in (levels := ("auto", *LEVELS)):
            raise UsageError(
                f"unknown isolation level {level}", hint=suggest_spelling(level, levels)
            )
        self.level = level
        self.pool = pool or SandboxPool()
        self._owns_pool = pool is None
        self._need = need
        self._opening: threading.Thread | None = None

    def open_early(self, wants_spare: bool = False) -> None:
        """Opens a sandbox on another core, while the caller loads its code and its input."""

        def try_to_open() -> None:
            with suppress(Exception):  # the judge will try again, and report it
                level = self.pool.find_level(self.level)
                if wants_spare:
                    self.pool.add_spare(level)

        self._opening = threading.Thread(target=try_to_open, daemon=True)
        self._opening.start()

    def accept(self, level_in_use: str, warn: Callable[[str], None]) -> None:
        """Raises an error if that level will not do."""
        if level_in_use == "none" and self._need == "always":
            message = "a contest cannot be held without isolation: programs could read its tests"
            raise UsageError(message, hint="`judge doctor` shows which levels work here")
        if level_in_use == "none" and self.level == "auto":
            danger = "no isolation works here: programs can read and change your files"
            if self._need != "if possible":
                hint = 'see `judge doctor`; --isolation none, or isolation="none", accepts the risk'
                raise UsageError(danger, hint=hint)
            warn(f"{danger} (see `judge doctor`)")

    def close(self) -> None:
        """Closes the sandboxes, unless their pool is somebody else's."""
        if self._opening:
            self._opening.join()
        if self._owns_pool:
            self.pool.close()


def try_levels() -> dict[str, JudgeError | None]:
    """Returns, for each level of isolation, why it does not work here."""
    errors: dict[str, JudgeError | None] = dict.fromkeys(LEVELS)
    for level in LEVELS:
        try:
            open_level(level).close()
        except JudgeError as error:
            errors[level] = MissingToolchain(error.message, hint=HINTS[level])
    return errors
