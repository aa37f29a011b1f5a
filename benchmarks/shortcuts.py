"""Judges the shipped solutions and the corpus with each shortcut turned off, at both levels.

Every test's verdict and score must be what it is with all shortcuts on.
Usage: shortcuts.py [SETTING...], where each is a value of JUDGE_NO_SHORTCUTS.
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import get_args

from judge.shortcuts import Shortcut

ROOT = Path(__file__).resolve().parents[1]
WORKSPACES = {"shipped": ROOT, "corpus": ROOT / "tests/corpus/workspace"}

Results = dict[tuple[str, ...], tuple[str, float | None]]


def judge_workspace(workspace: Path, level: str, environment: dict[str, str]) -> Results:
    """Returns the verdict and the score of each solution, and of each of its tests."""
    command = [sys.executable, "-m", "judge", "run", "--isolation", level, "--json", "-"]
    done = subprocess.run(command, cwd=workspace, env=environment, stdout=subprocess.PIPE)
    results: Results = {}
    for submission in json.loads(done.stdout)["submissions"]:
        name = submission["problem"], submission["name"]
        results[name] = submission["verdict"], submission["score"]
        for test in submission["tests"]:
            results[*name, test["name"]] = test["verdict"], test["score"]
    return results


def main() -> int:
    expected: dict[str, Results] = {}
    differences = 0
    with tempfile.TemporaryDirectory() as folder:
        places = {"JUDGE_CACHE": f"{folder}/store", "XDG_CACHE_HOME": f"{folder}/cache"}
        for setting in ("", *(sys.argv[1:] or ("all", *get_args(Shortcut)))):
            environment = os.environ | places | {"JUDGE_NO_SHORTCUTS": setting}
            for level in ("namespaces", "landlock"):
                for name, workspace in WORKSPACES.items():
                    found = judge_workspace(workspace, level, environment)
                    changed = found.items() ^ expected.setdefault(name, found).items()
                    differences += len(changed)
                    title = f"{name}, {level}, {setting or 'none'} turned off"
                    summary = f"{len(found):,} results, {sorted(changed) or 'the same'}"
                    print(f"{title}: {summary}", flush=True)
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
