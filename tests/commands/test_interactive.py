"""Every way in which a dialogue can end, in each dialect."""

import pytest

from judge.sandbox import pair
from support import needs
from support.wall_limit import shorten_wall_limit

OURS = """
    import os
    from checkers import interactor
    @interactor
    def interact(inp, sol, ans):
        secret = inp.int()
        for _ in range(7):
            guess = sol.int(-1, 100, "the guess")
            if guess < 0:
                os.abort()
            sol.send("=" if guess == secret else "<>"[guess < secret])
            if guess == secret:
                return
        sol.reject("too many guesses")
"""
FOREIGN = r"""
    #include <stdio.h>
    #include <stdlib.h>
    int main(int count, char **args) {
        int secret, guess;
        fscanf(fopen(args[1], "r"), "%d", &secret);
        for (int turn = 1; turn <= 7 && scanf("%d", &guess) == 1 && guess <= 100; turn++) {
            if (guess < 0) abort();
            printf("%c\n", guess == secret ? '=' : "<>"[guess < secret]);
            fflush(stdout);
            if (guess == secret) { ACCEPT; }
        }
        return REJECT;
    }
"""
INTERACTORS = {
    "talk.py": OURS,
    "{icpc: talk.c}": FOREIGN.replace("ACCEPT", "return 42").replace("REJECT", "43"),
    "{testlib: talk.c}": FOREIGN.replace(
        "ACCEPT", 'fprintf(fopen(args[2], "w"), "%d", turn); return 0'
    ).replace("REJECT", "1"),
}
SEARCH = """
low, high = 1, 100
while (reply := input(f"{(middle := (low + high) // 2)}\\n")) != "=":
    low, high = (middle + 1, high) if reply == ">" else (low, middle - 1)
"""
ENDINGS = {
    "accepts.py": (SEARCH, "AC"),
    "crashes_when_rejected.py": ("input('999\\n')", "WA"),
    "crashes_at_once.py": ("import os; print(999, flush=True); os.abort()", "WA"),
    "spins_when_rejected.py": ("print(999, flush=True)\nwhile True: pass", "WA"),
    "floods.py": ("while True: print(1)", "WA"),
    "quits.py": ("print(1)", "WA"),
    "crashes.py": ("input('1\\n'); 1 / 0", "RE"),
    "crashes_when_accepted.py": (SEARCH + "1 / 0", "RE"),
    "spins_when_accepted.py": (SEARCH + "while True: pass", "TLE"),
    "breaks_the_interactor.py": ("input('-1\\n')", "JE"),
}


def write(project, interactor, solutions, spec="", files=None):
    needs.language("c")
    source = {"talk.py" if interactor == "talk.py" else "talk.c": INTERACTORS[interactor]}
    spec = f"interactor: {interactor}\nlimits: {{time: 150ms}}\ntests: [secret.in]\n{spec}"
    project.problem(spec, solutions, {"secret.in": "37\n", **source, **(files or {})})


@pytest.mark.parametrize("interactor", INTERACTORS)
def test_endings(project, interactor):
    write(project, interactor, {name: source for name, (source, _) in ENDINGS.items()})
    assert project.run().verdicts == {name: verdict for name, (_, verdict) in ENDINGS.items()}


@pytest.mark.parametrize("level", ["landlock", "none"])
def test_a_crash_is_told_from_a_rejection_at_every_level(project, level):
    names = ("accepts.py", "crashes.py", "crashes_at_once.py")
    write(project, "talk.py", {name: ENDINGS[name][0] for name in names})
    verdicts = project.run("--isolation", needs.level(level)).verdicts
    assert verdicts == {name: ENDINGS[name][1] for name in names}


@pytest.mark.slow
def test_a_deadlock_gets_a_hint_and_the_dialogue_so_far(project, monkeypatch):
    shorten_wall_limit(monkeypatch, 100, 300)
    forgets = "import sys\ninput('50\\n'); print(25); sys.stdin.readline()"
    write(project, "talk.py", {"forgets.py": forgets})
    ran = project.judge("run", "sum", "forgets.py", "--time", "100ms")
    assert "got TLE" in ran.out
    assert "did it flush" in ran.out
    assert "dialogue > 50\n           < <\n  repeat" in ran.out


def test_the_interactors_thinking_is_not_on_the_solutions_clock(project, monkeypatch):
    shorten_wall_limit(monkeypatch, 100, 300)
    slow = OURS.replace(
        "secret = inp.int()",
        "secret = inp.int(); import time\n        while time.process_time() < 0.45: pass",
    )
    write(project, "talk.py", {"accepts.py": SEARCH}, files={"talk.py": slow})
    assert project.run("--time", "100ms").only["verdict"] == "AC"


def test_a_checker_reads_what_a_testlib_interactor_wrote(project):
    solutions = {"search.py": SEARCH, "lucky.py": "input('37\\n')"}
    write(project, "{testlib: talk.c}", solutions, "checker: tokens\nsolutions: {search.py: main}")
    assert project.run().by_name["lucky.py"]["message"].endswith("expected '3', found '1'")


def test_stress_finds_the_input_on_which_a_dialogue_fails(project):
    solutions = {"search.py": SEARCH, "short.py": SEARCH.replace("1, 100", "1, 3")}
    files = {"gen.py": "import sys; print(sys.argv[1])"}
    write(project, "talk.py", solutions, "solutions: {search.py: main}", files)
    ran = project.judge(
        "stress", "sum", "short.py", "--gen", "gen.py {3..4}", "--seed", 1, "--shrink", 0
    )
    assert (ran.code, "input    4\n  dialogue > 2" in ran.out) == (1, True)


def test_a_backlog_does_not_outlast_the_solutions_limit(project, monkeypatch):
    monkeypatch.setattr(pair, "_BACKLOG_SECONDS", 0.05)
    patient = "from checkers import interactor\nimport time\n@interactor\ndef talk(inp, sol, ans):\n while sol.int(): time.sleep(0.01)"
    write(
        project,
        "talk.py",
        {"floods.py": "print('1 ' * 99999, flush=True)\nwhile True: pass"},
        files={"talk.py": patient},
    )
    assert project.run().only["verdict"] == "TLE"
