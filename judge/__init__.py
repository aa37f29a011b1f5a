"""An online-judge style grading harness. docs/api.md describes the names below."""

TYPE_CHECKING = False  # importing it from `typing` would slow down every sandbox's start
if TYPE_CHECKING:
    from judge.api import Judge
    from judge.audit.findings import AuditReport
    from judge.core.judging.preparing import PreparedProblem
    from judge.core.pending import PendingJudgement
    from judge.errors import Error, JudgeError, UsageError
    from judge.grade.gradebook import Gradebook
    from judge.model import GroupScore, Judgement, TestEvent, TestResult, Verdict, contestant_view
    from judge.stress.results import StressReport

__all__ = [
    "AuditReport",
    "Error",
    "Gradebook",
    "GroupScore",
    "Judge",
    "JudgeError",
    "Judgement",
    "PendingJudgement",
    "PreparedProblem",
    "StressReport",
    "TestEvent",
    "TestResult",
    "UsageError",
    "Verdict",
    "contestant_view",
]

_HOMES = (
    "errors",
    "model",
    "core.judging.preparing",
    "api",
    "core.pending",
    "grade.gradebook",
    "stress.results",
    "audit.findings",
)


def __getattr__(name: str) -> object:
    """Loads each name at its first use: generators and sandboxes import this package too."""
    import importlib

    if name in __all__:
        for home in _HOMES:
            if value := getattr(importlib.import_module(f"judge.{home}"), name, None):
                return value
    raise AttributeError(f"module 'judge' has no attribute {name!r}")
