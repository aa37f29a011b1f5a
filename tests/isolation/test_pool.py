"""Which sandboxes are started before any job asks for one."""

from contextlib import closing

import psutil

from judge.core.isolation import IsolationPolicy
from judge.sandbox.pool import SandboxPool


def test_a_spare_is_started_once_and_closed_with_its_pool():
    others = set(psutil.Process().children())
    with closing(SandboxPool()) as pool:
        for _ in range(2):
            with closing(IsolationPolicy("none", pool=pool)) as policy:
                policy.open_early(wants_spare=True)
            assert len(set(psutil.Process().children()) - others) == 2
    assert set(psutil.Process().children()) <= others
