from contextlib import closing

from judge.core.engines.local import LocalEngine
from judge.core.execution.machine import Machine
from judge.core.runner import Runner
from judge.problems.workspace import Workspace
from judge.sandbox.pool import SandboxPool


def open_runner(folder, level, cores=1):
    """A runner with a workspace and sandboxes of its own, which close with it."""
    workspace, pool = Workspace(folder), SandboxPool()
    machine = Machine(workspace.store, pool.find_level(level), workspace.hidden)
    runner = Runner(LocalEngine(machine, pool, cores), workspace)
    runner.enter_context(closing(pool))
    runner.enter_context(runner.engine)
    return runner
