"""Small seeded problems, over checkers, groups, `needs` and ways of scoring."""

import random
from pathlib import Path

import yaml

OUTPUTS = ["Yes 2.0"] * 9 + ["YES 2.0", "Yes 2.0000001", "Yes  2.0", "Yes 1", "Yes .5", "No 0", ""]
"""The answer is the first of these. In place of the last, a solution crashes."""
SHARE = """
def share(text):
    shares = {"Yes 2.0": 1, "Yes 2.0000001": 1, "Yes 1": 0.5, "Yes .5": 0.25}
    return shares.get(" ".join(text.split()), 0)
"""
PROGRAMS = {
    "api.py": "from checkers import checker\n@checker\ndef check(inp, out, ans):\n    return share(out.text())\n",
    "cms.py": "import sys\nprint(share(open(sys.argv[3], errors='replace').read()))\n",
    "testlib.py": "import sys\nprint('points', share(open(sys.argv[2], errors='replace').read()), file=sys.stderr)\nsys.exit(7)\n",
    "icpc.py": "import sys\ngot = share(sys.stdin.buffer.read().decode(errors='replace'))\nif got:\n    open(sys.argv[3] + 'score.txt', 'w').write(str(got))\nsys.exit(42 if got else 43)\n",
    "talk.py": "from checkers import interactor\n@interactor\ndef talk(inp, sol, ans):\n    sol.send(inp.int())\n    return share(sol.line().text())\n",
}
TASKS = [
    {},
    {"checker": "yesno"},
    {"checker": "lines"},
    {"checker": {"float": 1e-6}},
    {"checker": "api.py"},
    {"checker": {"cms": "cms.py"}},
    {"checker": {"testlib": "testlib.py"}},
    {"checker": {"icpc": "icpc.py"}},
    {"interactor": "talk.py"},
]


def draw_groups(rng, samples, secrets):
    groups = {"samples": {"tests": samples}} if samples else {}
    for number in range(rng.randint(1, 3)):
        groups[f"part {number}"] = {
            "points": rng.choice([0, 10, 12.5, 33, 100 / 3]) if number else 30,
            "scoring": rng.choice(["all", "each"]),
            "needs": [name for name in groups if rng.random() < 0.4],
            "tests": rng.sample(secrets + samples[:1], rng.randint(1, 3)),
        }
    return groups


def draw_solution(rng, count):
    outputs = [rng.choice(OUTPUTS) for _ in range(count)]
    return f"print({outputs}[int(input())] or 1 / 0)\n"


def draw_problem(seed):
    """Returns the files of a workspace with the problem p{seed}. Export never sees late.py."""
    rng = random.Random(seed)
    samples = [f"samples/{number}.in" for number in range(rng.randint(0, 2))]
    secrets = [f"data/{number}.in" for number in range(2, 6)]
    spec = dict(TASKS[seed % len(TASKS)])
    if rng.random() < 0.8:
        spec["groups"] = draw_groups(rng, samples, secrets)
    else:
        spec["tests"] = samples + secrets
    if spec.get("checker") == "api.py" and rng.random() < 0.3:
        spec["objective"] = "maximize"
    failures = ["AC", "PA", "WA", "RE"]
    spec["solutions"] = {"right.py": "main", "one.py": failures, "two.py": failures}
    own = {name: f"{Path(name).stem}\n" for name in samples + secrets}
    own |= {name: SHARE + text for name, text in PROGRAMS.items()}
    own |= {"problem.yaml": yaml.safe_dump(spec, sort_keys=False), "statement.md": "Say yes.\n"}
    solutions = {name: draw_solution(rng, 6) for name in ("one.py", "two.py", "late.py")}
    solutions["right.py"] = "input()\nprint('Yes 2.0')\n"
    return {f"problems/p{seed}/{name}": text for name, text in own.items()} | {
        f"solutions/p{seed}/{name}": text for name, text in solutions.items()
    }
