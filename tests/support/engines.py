from judge.core.engines.local import LocalEngine
from judge.core.runner import Runner
from judge.problems.workspace import Workspace
from judge.sandbox.levels import open_sandbox


def open_runner(folder, level):
    """One core's runner, in a workspace of its own. Closing it closes its engine."""
    workspace = Workspace(folder)
    engine = LocalEngine(workspace.store, open_sandbox(level), 1, workspace.hidden)
    runner = Runner(engine, workspace)
    runner.enter_context(engine)
    return runner
