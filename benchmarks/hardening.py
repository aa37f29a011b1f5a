"""Counts the wrong solutions that `judge harden` catches without having seen them.

Each problem is cut down to its validator, checker, samples and right solutions. The wrong ones are
judged only once the tests are built. Name problems or ICPC packages by their paths, or name none
for the shipped problems and those with planted bugs. Of a package, only the `wrong_answer` and
`time_limit_exceeded` solutions count that its own tests catch here.
"""

import argparse
import shutil
import tempfile
import time
from collections import Counter
from pathlib import Path

import yaml
from msgspec.structs import replace

from judge import Judge
from judge.core.judging.cases import build_case
from judge.core.judging.outcomes import compile_solution, judge_case
from judge.core.judging.preparing import prepare_problem
from judge.core.judging.scheduler import judge_all
from judge.core.runner import Runner
from judge.errors import Error
from judge.harden.candidates import Candidate
from judge.harden.cover import choose_tests, count_met
from judge.harden.feature import prepare_groups, search_groups
from judge.harden.goals import WORTH_A_TEST, Goal
from judge.harden.hardening import Hardening
from judge.model import Problem, Solution, Test, Verdict
from judge.stress.generating import build_random_cases

ROOT = Path(__file__).resolve().parents[1]
KEPT_KEYS = ("name", "limits", "io", "checker", "validator")
COUNTED_LABELS = ("wrong_answer", "time_limit_exceeded")
TESTS = 40
SIGNALS = ("bounds", "shapes", "answers", "flips", "branches", "costs", "mutants")


def sort_solutions(
    runner: Runner, problem: Problem
) -> tuple[Problem, list[Solution], list[Solution]]:
    """Returns the problem with its time limit, its right solutions, and the wrong ones."""
    right = problem.right_solutions
    if problem.is_native:
        others = [one for one in problem.solutions if one not in right]
        return problem, right, [one for one in others if not one.name.startswith("brute")]
    wrong = [one for one in problem.solutions if one.label.startswith(COUNTED_LABELS)]
    prepared = prepare_problem(runner, problem)
    results = judge_all(runner, [(prepared, one) for one in (*right, *wrong)], False)
    passed = [judged.solution for judged in results if judged.verdict == Verdict.AC]
    caught = [judged.solution for judged in results if judged.judgement.failures]
    problem = replace(prepared.problem, timing=None)
    return problem, [one for one in right if one in passed], [one for one in wrong if one in caught]


def cut_down(problem: Problem, right: list[Solution], workspace: Path) -> Path:
    source, folder = Path(problem.path), workspace / "problems" / problem.id
    hidden = ("secret", "submissions", "generators*", "*_tricks.py", "tests", "visualizer.py")
    shutil.copytree(source, folder, ignore=shutil.ignore_patterns(*hidden))
    solutions = folder / "submissions" / "accepted"
    if problem.is_native:
        solutions = workspace / "solutions" / problem.id
        spec = yaml.safe_load((folder / "problem.yaml").read_text())
        kept = {key: spec[key] for key in KEPT_KEYS if key in spec} | {"tests": ["samples/*.in"]}
        kept["solutions"] = {one.name: "main" if one == problem.main else "AC" for one in right}
        (folder / "problem.yaml").write_text(yaml.safe_dump(kept))
    solutions.mkdir(parents=True)
    for path in (Path(one.path) for one in right):
        (shutil.copytree if path.is_dir() else shutil.copy)(path, solutions / path.name)
    return folder


class Trial:
    """Judges the hidden solutions of one problem on any set of inputs."""

    def __init__(self, runner: Runner, problem: Problem, wrong: list[Solution]) -> None:
        self.runner = runner
        self.problem = replace(problem, validators=())
        named = (replace(one, name=one.full_name) for one in wrong)
        self.wrong = [one for one in named if not compile_solution(runner, one)[0]]
        self._catches: dict[str, dict[str, Verdict]] = {one.name: {} for one in self.wrong}

    def find_catches(self, inputs: list[str]) -> dict[str, str]:
        """Returns, for each solution that is caught, the input that catches it."""

        def find_catch(solution: Solution) -> str | None:
            known = self._catches[solution.name]
            for input in sorted(
                inputs, key=lambda one: (one not in known, self.runner.store.size(one))
            ):
                if (verdict := self.judge(solution, input)) not in (Verdict.AC, Verdict.JE):
                    known[input] = verdict
                    return input
            return None

        found = zip(self.wrong, self.runner.map(find_catch, self.wrong), strict=True)
        return {solution.name: input for solution, input in found if input}

    def judge(self, solution: Solution, input: str) -> Verdict:
        try:
            case = build_case(self.runner, self.problem, Test("new", input, None, ""))
        except Error:
            return Verdict.JE
        return judge_case(self.runner, self.problem, solution.program, case).verdict


def measure(runner: Runner, job: tuple[Path, argparse.Namespace]) -> Counter[str]:
    path, options = job
    full, right, wrong = sort_solutions(runner, runner.read_problem(str(path)))
    if not (right and wrong):
        print(f"{path.name}: left out, with {len(right)} right and {len(wrong)} wrong solutions")
        return Counter()
    workspace = Path(runner.enter_context(tempfile.TemporaryDirectory()))
    problem = runner.read_problem(str(cut_down(full, right, workspace)))
    if not problem.is_native:
        problem = problem.with_limits(full.limits.time_ms, None)
    start = time.monotonic()
    (hardening,) = prepare_groups(runner, problem, [problem.groups[-1]], options.seed)
    search_groups(runner, [hardening], start, options.seconds, TESTS)
    seconds = time.monotonic() - start

    trial = Trial(runner, problem, wrong)
    samples = [test.input for test in problem.tests]
    built = [one.digest for one in hardening.chosen]
    catches = trial.find_catches([*samples, *built])
    pairs = [(solution, input) for solution in right for input in built]
    rejected = {
        pair[0].name
        for pair, verdict in zip(
            pairs, runner.map(lambda pair: trial.judge(*pair), pairs), strict=True
        )
        if verdict != Verdict.AC
    }
    counts = Counter(
        wrong=len(trial.wrong), harden=len(catches), samples=len(trial.find_catches(samples))
    )
    counts.update(tests=len(built), rejected=len(rejected))
    if options.random:
        counts["random"] = len(
            trial.find_catches([*samples, *draw_random(runner, problem, options.seed)])
        )
    if options.signals:
        counts.update(weigh_signals(hardening, trial, samples))
    missed = [one.name for one in trial.wrong if one.name not in catches]
    effort = f"{hardening.pool.runs} inputs, {seconds:.0f} s"
    print(f"{path.name}: {dict(counts)}, {effort}; missed {missed}", flush=True)
    if options.keep:
        keep_deciding_inputs(runner, options.keep / path.name, catches, samples)
    return counts


def draw_random(runner: Runner, problem: Problem, seed: int) -> list[str]:
    """Returns what `judge generate --random 40` writes, which is nothing if it fails."""
    try:
        return [case.input for case in build_random_cases(runner, problem, TESTS, seed)]
    except Error as error:
        print(f"{problem.id}: generate --random fails: {error.message[:100]}")
        return []


def weigh_signals(hardening: Hardening, trial: Trial, samples: list[str]) -> dict[str, int]:
    """Chooses again among the same candidates. The search itself has still had every signal."""
    goals = hardening.list_goals()
    for candidate in goals:  # or else the tests that were chosen would be preferred
        candidate.case = None

    def choose(signals: set[str]) -> list[Candidate]:
        narrowed = {
            candidate: {goal for goal in own if goal.signal in signals}
            for candidate, own in goals.items()
            if "flips" in signals or candidate.parts or not candidate.flips
        }
        return list(choose_tests(narrowed, TESTS))

    def count_catches(tests: list[Candidate]) -> int:
        inputs = [trial.runner.store.add(one.text) for one in tests]
        return len(trial.find_catches([*samples, *inputs]))

    def find_met(tests: list[Candidate], signal: str) -> set[Goal]:
        met = count_met(own for one, own in goals.items() if one.is_present or one in tests)
        return {goal for goal in met if goal.signal == signal and goal.weight >= WORTH_A_TEST}

    with_all = choose({*SIGNALS})
    counts = {"with all": count_catches(with_all)}
    for signal in SIGNALS:
        without, met = choose({*SIGNALS} - {signal}), find_met(with_all, signal)
        counts[f"only {signal}"] = count_catches(choose({signal}))
        counts[f"without {signal}"] = count_catches(without)
        counts[f"{signal} met"] = len(met)
        counts[f"{signal} lost"] = len(met - find_met(without, signal))
    return counts


def keep_deciding_inputs(
    runner: Runner, folder: Path, catches: dict[str, str], samples: list[str]
) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for input in set(catches.values()) - set(samples):
        names = "+".join(name for name in catches if catches[name] == input)
        (folder / f"{names[:200].replace('/', '_')}.in").write_bytes(runner.store.read(input))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("problems", nargs="*", type=Path)
    parser.add_argument("--seconds", type=float, default=120)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--random", action="store_true", help="compare generate --random 40")
    parser.add_argument("--signals", action="store_true", help="weigh each signal")
    parser.add_argument("--keep", type=Path, help="write the deciding inputs to this folder")
    options = parser.parse_args()
    planted = ROOT / "tests" / "stress" / "planted"
    paths = options.problems or sorted([*ROOT.glob("problems/*"), *planted.glob("problems/*")])
    totals = Counter[str]()
    with Judge(ROOT) as judge:
        for path in paths:
            try:
                totals.update(judge.perform(measure, (path.resolve(), options)))
            except Error as error:
                print(f"{path.name}: fails: {error.message}", flush=True)
    print(f"in all: {dict(totals)}")


if __name__ == "__main__":
    main()
