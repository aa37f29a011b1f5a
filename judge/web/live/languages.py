"""Which languages a contest offers."""

from collections.abc import Mapping

from judge.core.judging.jury import try_languages
from judge.core.runner import Runner
from judge.errors import JudgeError, Place, UsageError
from judge.languages.table import is_installed
from judge.model import Language


def choose_languages(runner: Runner, named: Mapping[str, Place]) -> list[Language]:
    """Those that the spec names must work. If it names none, all that work are offered."""
    known = runner.workspace.programs.languages
    candidates = []
    for id, place in named.items():
        try:
            candidates.append(known[id])
        except UsageError as error:
            raise UsageError(error.message, place, error.hint) from None
    candidates = candidates or list(known)
    working = []
    for language, outcome in zip(candidates, try_languages(runner, candidates), strict=True):
        if isinstance(outcome, str):
            working.append(language)
        elif named:
            message = f"{language.name} does not work here: {outcome.message}"
            raise JudgeError(message, named[language.id], outcome.hint, outcome.detail)
        elif is_installed(language):
            runner.progress.warn(f"{language.name} is not offered: {outcome.message}")
    return working
