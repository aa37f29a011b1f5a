"""`judge generate`: writes a problem's tests, or fresh random ones, to a folder."""

from typing import NamedTuple

from judge.core.judging.cases import build_cases
from judge.core.runner import Runner
from judge.files.destinations import make_writable_folder
from judge.files.out_folder import write_files
from judge.files.ownership import refuse_replacing
from judge.model import Test
from judge.selection import Count, Request, Seed, read_problems
from judge.stress.random_tests import build_random_cases
from judge.stress.request import choose_seed


class GenerateRequest(Request, frozen=True, kw_only=True):
    problem: str
    out: str
    random: Count | None = None
    """How many stress inputs to write, in place of the problem's tests."""
    seed: Seed | None = None


class GeneratedTests(NamedTuple):
    tests: list[Test]
    seed: int


def generate_tests(runner: Runner, request: GenerateRequest) -> GeneratedTests:
    (problem,) = read_problems(runner, [request.problem], request)
    out, seed = runner.workspace.locate(request.out), choose_seed(request.seed)
    make_writable_folder(out)
    if request.random:
        cases = build_random_cases(runner, problem, request.random, seed)
    else:
        cases = list(build_cases(runner, problem))
    files = {out / f"{case.test.name}.in": case.input for case in cases}
    files |= {out / f"{case.test.name}.ans": case.answer for case in cases}
    if obstacle := write_files(runner.store, out, files):
        raise refuse_replacing(obstacle)
    return GeneratedTests([case.test for case in cases], seed)
