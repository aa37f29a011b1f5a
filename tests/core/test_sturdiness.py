"""Neither an output, a fork nor the loss of the store can hurt the process that judges."""

import shutil
import sys

import pytest

from checkers.comparisons import COMPARISONS
from judge.core.execution.tools.line_comparisons import LINE_COMPARISONS
from support.project import SUM
from support.sharing import open_judge

ARGUMENTS = {
    "float": ("1e-6",),
    "dmoj_floats": ("6", "default"),
    "icpc": ("space_change_sensitive",),
}
HOSTILE = {
    "one token": "b'7' * size",
    "one line": "b'77 ' * (size // 3)",
    "spaces": "b'[4]' + b' ' * size",
    "empty lines": "b'[4]' + b'\\n' * size + b'7'",
    "returns": "b'7\\r' * (size // 2)",
    "distinct lines": "b''.join(b'%d\\n' % n for n in range(10**6, 10**6 + size // 8))",
    "list": "b'[' + b'7,' * (size // 2) + b'7]'",
}
MEASURE = """
    import re, sys
    from msgspec.structs import replace
    from judge import Judge
    from judge.core.judging.preparing import PreparedProblem
    from judge.model import Batch, Comparison

    # Unlike ru_maxrss, this does not begin at the peak of the process that started us.
    peak = lambda: int(re.search("VmHWM:(.*)kB", open("/proc/self/status").read())[1])
    with Judge(jobs=1) as judge:
        plain = judge.problem("sum")
        judge.submit(plain, source="print(0)", language="python").result()
        before = peak()
        for name, args in {comparisons!r}:
            problem = replace(plain.problem, task=Batch(Comparison(name, args)))
            prepared = PreparedProblem(problem, list(plain.cases.values()), plain.origin)
            source = "import sys; size = ({mib} << 20) - 9; sys.stdout.buffer.write(" + {output!r} + ")"
            print(judge.submit(prepared, source=source, language="python").result().verdict)
    print((peak() - before) // 1024)
    """


def judge_hostile_output(project, output, names, mib):
    """Returns each comparison's verdict, and by how many MiB the judging process has grown."""
    if sys.platform != "linux":
        pytest.skip("the peak of memory is read from /proc")
    spec = "tests: [data/1.in]\nlimits: {time: 60s, memory: 2GiB}"
    project.problem(spec, files={"data/1.ans": "[4]\n"})
    comparisons = [(name, ARGUMENTS.get(name, ())) for name in names]
    project.write({"measure.py": MEASURE.format(comparisons=comparisons, output=output, mib=mib)})
    *verdicts, grown = project.run_in_shell(f"{sys.executable} measure.py").out.split()
    return verdicts, int(grown)


def test_a_huge_value_is_not_compared_in_our_process(project):
    verdicts, grown = judge_hostile_output(project, HOSTILE["list"], ["json"], mib=64)
    assert verdicts == ["WA"] and grown < 20


@pytest.mark.slow
@pytest.mark.parametrize("shape", HOSTILE)
def test_no_large_output_grows_our_process(project, shape):
    names = [*COMPARISONS, *LINE_COMPARISONS, "icpc"]
    verdicts, grown = judge_hostile_output(project, HOSTILE[shape], names, mib=12)
    assert len(verdicts) == len(names) and grown < 6
    assert set(verdicts) == ({"AC", "WA"} if shape == "spaces" else {"WA"})


def test_large_files_get_the_verdicts_and_messages_of_small_ones(project):
    solutions = {"right.py": "print('0.5 ' * 99_999)", "wrong.py": "print('0.5 ' * 99_998, 7)"}
    spec = "tests: [data/1.in]\nchecker: {float: 1e-6}"
    project.problem(spec, solutions, {"data/1.ans": "0.5000001 " * 99_999})
    ran = project.run()
    assert ran.verdicts == {"right.py": "AC", "wrong.py": "WA"}
    assert "line 1, token 99999: expected '0.5000001', found '7'" in ran.out


def test_a_main_solution_may_answer_otherwise_after_the_store_is_deleted(project):
    checker = "from checkers import checker\n@checker\ndef check(inp, out, ans):\n    out.int(0, 10**20)\n"
    random_answer = "import random\nprint(random.getrandbits(60))\n"
    spec = "tests: [1.in]\nchecker: check.py\nsolutions: {any.py: main}"
    project.problem(spec, {"any.py": random_answer}, {"1.in": "1\n", "check.py": checker})
    with open_judge() as judge:
        problem = judge.problem("sum")
        before = judge.submit(problem, source="print(1)", language="python").result()
        shutil.rmtree(project.folder / ".judge")
        after = judge.submit(problem, source="print(1)", language="python").result()
    assert (after.verdict, after.problem_digest) == ("AC", before.problem_digest)
    assert after.tests[0].answer != before.tests[0].answer


def test_a_forked_child_is_refused_and_leaves_the_judge_to_its_parent(project):
    project.problem()
    script = f"""
        import os
        from judge import Judge, UsageError

        def is_refused(call):
            try:
                call()
            except UsageError as error:
                return "fork" in error.message

        with Judge() as judge:
            problem = judge.problem("sum")
            pending = judge.submit(problem, source="import time; time.sleep(0.25); " + {SUM!r}, language="python")
            if not os.fork():
                submit = lambda: judge.submit(problem, source="", language="python")
                print(*map(is_refused, (submit, pending.result, lambda: judge.problem("sum"))))
                judge.close()
                with Judge() as own:
                    print(own.submit("sum", source="print(0)", language="python").result().verdict, flush=True)
                os._exit(0)
            os.wait()
            print(pending.result().verdict)
        """
    project.write({"forks.py": script})
    ran = project.run_in_shell(f"{sys.executable} forks.py", timeout=60)
    assert ran.out.split() == ["True", "True", "True", "WA", "AC"], ran.err
