import os
import tempfile
from pathlib import Path
from textwrap import dedent

import pytest

from judge.core.execution.jobs import Compile, JudgeTest
from judge.core.runner import Runner
from judge.model import MIB, Batch, FileIO, Limits, Program
from judge.sandbox.client import Sandbox
from support import needs
from support.engines import open_runner
from support.project import SECRET
from support.sharing import SANDBOXES

ISOLATING = ["namespaces", "landlock"]
STANDARD_STREAMS = FileIO()


class Arena:
    """Judges one program on one test whose answer is `ok`."""

    def __init__(self, runner):
        self.runner = runner
        self.workspace = runner.workspace
        self.engine = engine = runner.engine
        self.level = engine.isolation
        self.store = engine.store

    def program(self, language, source):
        language = needs.language(language) if isinstance(language, str) else language
        entry = f"main{language.extensions[0]}"
        return Program(language, ((entry, self.store.add(dedent(source).encode())),), entry)

    def build(self, language, source):
        return self.runner.run(Compile(self.program(language, source)))

    def judge(
        self,
        language,
        source,
        time_ms=5000,
        memory_mib=128,
        output_mib=1,
        io=STANDARD_STREAMS,
        input=b"1\n",
        answer=b"ok\n",
    ):
        build = self.build(language, source)
        assert not build.error, build.log
        limits = Limits(time_ms, memory_mib * MIB, output_mib * MIB)
        files = self.store.add(input), self.store.add(answer)
        job = JudgeTest(self.program(language, source), limits, Batch(io=io), *files)
        return Runner(self.engine, self.workspace, rejudge=True).run(job)

    def said(self, outcome):
        """What a program printed in place of `ok`."""
        return (
            outcome.message,
            outcome.output and self.store.read(outcome.output)[:500],
            outcome.stderr,
        )


@pytest.fixture(scope="session")
def arena_at(shared_store):
    """Levels, and pytest's workers, share the builds. `landlock-1` is Landlock as Linux 5.13 has it."""
    folder, arenas = shared_store.root.with_name("arena"), {}

    def arena(name):
        level, _, version = name.removesuffix(" without shortcuts").partition("-")
        if name not in arenas:
            with pytest.MonkeyPatch.context() as patch:
                if name.endswith(" without shortcuts"):
                    patch.setenv("JUDGE_NO_SHORTCUTS", "all")
                if version:
                    older = f"import judge.sandbox.server.landlock as l; l.Landlock.newest_version = {version}"
                    patch.setattr(Sandbox, "bootstrap", f"{older}; {Sandbox.bootstrap}")
                arenas[name] = Arena(open_runner(folder, needs.level(level)))
        return arenas[name]

    yield arena
    for each in arenas.values():
        each.runner.close()


@pytest.fixture(params=ISOLATING)
def arena(request, arena_at):
    return arena_at(request.param)


@pytest.fixture
def one_arena(arena_at):
    """For what does not depend on the level of isolation."""
    return arena_at(SANDBOXES.find_level("auto"))


@pytest.fixture(params=[*ISOLATING, "none"])
def any_arena(request, arena_at):
    return arena_at(request.param)


@pytest.fixture(params=[*ISOLATING, "landlock-1"])
def guarded(request, arena_at):
    return arena_at(request.param)


@pytest.fixture(params=ISOLATING)
def level(request):
    return needs.level(request.param)


@pytest.fixture
def outside():
    """A folder that file permissions alone would let anyone into."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o777)
        Path(folder, "secret").write_text(SECRET)
        Path(folder, "secret").chmod(0o666)
        yield Path(folder)
