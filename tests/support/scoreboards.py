"""Classes that were never judged: the model's objects, made up for a report to show."""

import hashlib
import random

from judge.model import (
    Group,
    JudgedSolution,
    Judgement,
    Language,
    Limits,
    Problem,
    Program,
    Solution,
    Test,
    TestResult,
    Verdict,
)
from judge.reports import page
from judge.standings.ranking import rank_standings
from judge.standings.scoreboard import Scoreboard, Standing

PYTHON = Language("python", "Python", (".py",), run="")
C = Language("c", "C", (".c",), run="")
FIRST_NAMES = ["Snow", "Robin", "Thumbelina", "Rumpelstiltskin", "Goldilocks", "Peter", "Zoë"]
SURNAMES = ["White", "Hood", "of the Marsh", "Strawspinner", "Threebears", "Pan", "Exämple"]


def make_problem(id="sum", tests=3, **fields):
    names = tuple(f"{id}-{number}" for number in range(1, tests + 1))
    made = tuple(Test(name, "", None, f"{name}.in") for name in names)
    defaults = {"tests": made, "groups": (Group("", names, 100),), "limits": Limits(1000)}
    return Problem(id, id.title(), id, **defaults | fields)


class Class:
    def __init__(self):
        self.submissions = []
        self._files = {}

    def keep(self, text):
        digest = hashlib.sha256(text.encode()).hexdigest()
        self._files[digest] = text.encode()
        return digest

    def add(self, name, problem, verdicts="", ms=10, language=PYTHON, score=None, **failure):
        """`verdicts` are those of the first tests. The rest pass, or after a failure are skipped."""
        verdicts = [Verdict(word) for word in verdicts.split()]
        verdict = next((one for one in verdicts if one != Verdict.AC), Verdict.AC)
        rest = Verdict.AC if verdict == Verdict.AC else Verdict.SKIP
        verdicts += [rest] * (len(problem.tests) - len(verdicts))
        tests = tuple(
            self._make_result(test, one, ms, **failure)
            for test, one in zip(problem.tests, verdicts, strict=True)
        )
        if score is None and Verdict.JE not in verdicts:
            score = 100 if verdict == Verdict.AC else 0
        files = (("main", self.keep(f"# {name}\n" + "# filler\n" * 150)),)
        file = problem.id + language.extensions[0]
        solution = Solution(
            file, f"{name}/{file}", Program(language, files, "main"), contestant=name
        )
        judgement = Judgement(problem.id, verdict, score, 100, tests=tests, source=files)
        self.submissions.append(JudgedSolution(problem, solution, judgement))

    def _make_result(self, test, verdict, ms, output="0\n", answer="1\n", message=""):
        if verdict in (Verdict.AC, Verdict.SKIP):
            return TestResult(test.name, verdict, cpu_ms=ms if verdict == Verdict.AC else 0)
        files = {"input": "1 0\n", "output": output, "answer": answer}
        digests = {role: self.keep(text) for role, text in files.items()}
        message = message or f"the message of {verdict}"
        return TestResult(test.name, verdict, message, cpu_ms=ms, origin=test.origin, **digests)

    def make_board(self):
        problems = {judged.problem.id: judged.problem for judged in self.submissions}
        counted, totals = {}, {}
        for judged in self.submissions:
            counted.setdefault(judged.solution.contestant, {})[judged.problem.id] = judged
        for name, own in counted.items():
            scores = [judged.score for judged in own.values()]
            totals[name] = None if None in scores else sum(scores)
        standings = [
            Standing(
                contestant=name,
                total=totals[name],
                counted=own,
                marks={id: judged.score for id, judged in own.items()},
            )
            for name, own in counted.items()
        ]
        return Scoreboard(
            problems=tuple(problems.values()),
            standings=tuple(rank_standings(standings)),
            rule="the best counts",
        )

    def write_page(self, path):
        board = self.make_board()
        pieces = page.render(board.submissions, "none", board, self._files.__getitem__, {})
        path.write_text("".join(pieces), encoding="utf-8")
        return path


def make_crowd(students, problems, tests=12):
    crowd, chance = Class(), random.Random(1)
    made = [make_problem(f"problem{number}", tests) for number in range(1, problems + 1)]
    for number in range(students):
        name = f"{chance.choice(FIRST_NAMES)} {chance.choice(SURNAMES)} {number}"
        for problem in made:
            failure = chance.choice(["", "", "", "WA", "TLE", "RE"])
            ms = 1200 if failure == "TLE" else 900 * chance.random() ** 4
            crowd.add(name, problem, "AC " * chance.randrange(tests) + failure, ms)
    return crowd
