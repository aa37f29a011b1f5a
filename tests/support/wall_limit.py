from judge.core.execution import verdicts
from judge.core.judging import outcomes


def shorten_wall_limit(patch, time_ms, wall_ms):
    """Gives runs under this time limit less wall time, so that a test need not wait a second."""
    usual = verdicts.wall_ms
    for module in (verdicts, outcomes):
        patch.setattr(module, "wall_ms", lambda ms: wall_ms if ms == time_ms else usual(ms))
