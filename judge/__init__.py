"""An online-judge style grading harness. docs/api.md describes the names below."""

TYPE_CHECKING = False  # importing it from `typing` would slow down every sandbox's start
if TYPE_CHECKING:
    from judge.api import Judge
    from judge.core.judging.preparing import PreparedProblem
    from judge.core.pending import PendingJudgement
    from judge.errors import Error, JudgeError, UsageError
    from judge.model import GroupScore, Judgement, TestEvent, TestResult, Verdict, contestant_view

__all__ = [
    "Error",
    "GroupScore",
    "Judge",
    "JudgeError",
    "Judgement",
    "PendingJudgement",
    "PreparedProblem",
    "TestEvent",
    "TestResult",
    "UsageError",
    "Verdict",
    "contestant_view",
]

_HOMES = ("errors", "model", "core.judging.preparing", "api", "core.pending")


def __getattr__(name: str) -> object:
    """Loads each name at its first use: generators and sandboxes import this package too."""
    import importlib

    if name in __all__:
        for home in _HOMES:
            if value := getattr(importlib.import_module(f"judge.{home}"), name, None):
                return value
    raise AttributeError(f"module 'judge' has no attribute {name!r}")
