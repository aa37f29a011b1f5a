"""A Python program that is forked from a warm interpreter behaves as a fresh one does."""

import os
import uuid

import pytest

from judge.model import FileIO

IS_FORKED = "__import__('os').getpgrp() == __import__('os').getppid() != 1"
"""A fresh program leads its own process group, or is in that of process 1."""

PROGRAMS = {
    "its surroundings": """
        import os, signal, sys
        print(sorted(globals()), __name__, __spec__, type(__loader__), sys._getframe().f_back)
        print(sys.gettrace(), sys._getframe().f_trace, sys.argv, sys.orig_argv, sys.flags, sys.path[1:], sorted(sys.modules), os.listdir())
        print(sys.path[0] == os.getcwd() == os.environ["HOME"], sorted(os.environ))
        print([signal.getsignal(number) for number in range(1, 32)], os.listdir("/proc/self/fd"))
        for stream in (sys.stdin, sys.stdout, sys.stderr):
            print(stream, stream.errors, stream.line_buffering, stream.seekable(), stream.isatty())
    """,
    "only the modules that it imports": """
        import collections, heapq, sys
        print(sorted(sys.modules), hash("text"))
        collections.abc
    """,
    "an import that never runs": """
        import collections  # note: import typing
        def unused(): import statistics
        '''
        import dataclasses
        '''
        collections.abc
    """,
    "descriptor 0": "print(open(0).read())",
    "a named stream": "import os; print(open('/dev/stdin').read(), os.fstat(0).st_size)",
    "exit handlers": "import atexit; atexit.register(print, 1); atexit.register(print, 2)",
    "a failing exit handler": "import atexit; atexit.register(int, 'x')",
    "an unclosed stream": "out = open(1, 'w'); out.write('left')",
    "one that a library keeps alive": """
        from typing import List
        class Node:
            def visit(self): pass
        nodes: List[Node] = []
        out = open(1, "w")
        out.write("left")
    """,
    "one that is frozen": "import gc; out = open(1, 'w'); gc.freeze(); out.write('left')",
    "a replaced stream": "import io, sys; print('first'); sys.stdout = io.StringIO()",
    "a detached stream": "import sys; sys.stdout.detach().write(b'raw')",
    "a closed descriptor": "import os; print('lost'); os.close(1)",
    "a finalizer": "class Last:\n    def __del__(self): print('last')\nlast = Last()",
    "a suspended generator": "def f():\n    try: yield\n    finally: print('last')\ng = f(); next(g)",
    "a buffer in C": "import ctypes; ctypes.CDLL(None).printf(b'from C')",
    "a thread that is not joined": """
        import sys, threading, time
        sys.setrecursionlimit(10**6)
        threading.stack_size(64 << 20)
        def down(n): return n and down(n - 1) + 1
        threading.Thread(target=lambda: (time.sleep(0.01), print(down(10**5)))).start()
    """,
    "a daemon thread": "import threading, time; threading.Thread(target=time.sleep, args=[9], daemon=True).start()",
    "the depth of recursion": """
        def down(n):
            try: return down(n + 1)
            except RecursionError: return n
        print(down(0))
    """,
    "recursion past the usual stack": """
        import functools, resource, sys
        sys.setrecursionlimit(10**6)
        print(resource.getrlimit(resource.RLIMIT_STACK))
        down = functools.cache(lambda n: n and down(n - 1) + 1)
        print(down(50_000))
    """,
    "a status": "raise SystemExit(3)",
    "a message as a status": "import sys; sys.exit('why')",
    "a status from a handler": "try: 1 / 0\nfinally: raise SystemExit(2)",
    "a status in the last expression": "import sys; print(1), sys.exit(4)",
    "a status of 0": "print(1); exit()",
    "a traceback": "def f(): return 1 / 0\nf()",
    "a silenced traceback": "import sys; sys.excepthook = lambda *_: None; 1 / 0",
    "an interrupt": "raise KeyboardInterrupt",
    "a signal": "import os; os.abort()",
    "a signal to its group": """
        import os, signal
        signal.signal(signal.SIGTERM, lambda *_: print("handled"))
        os.kill(0, signal.SIGTERM)
    """,
    "a child that stays": "import os, time\nif not os.fork(): time.sleep(9)\nprint('parent')",
    "a refused call": "import socket; socket.socket()",
}


@pytest.fixture
def fresh(arena, arena_at):
    return arena_at(f"{arena.level} without shortcuts")


def describe(arena, outcome):
    output = arena.store.read(outcome.output) if outcome.output else b""
    errors = [line.rpartition("/box/")[2] for line in outcome.stderr.splitlines()]
    return outcome.verdict, outcome.message, output.splitlines(), errors


def test_programs_are_forked_unless_that_is_turned_off(arena, fresh):
    source = f"print('ok' if {IS_FORKED} else 'fresh')"
    is_on = "warm-python" in arena.engine.machine.shortcuts
    assert arena.judge("python", source).verdict == ("AC" if is_on else "WA")
    assert fresh.judge("python", source).verdict == "WA"


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_forked_program_ends_as_a_fresh_one_does(arena, fresh, name):
    arena.judge("python", PROGRAMS[name])  # an interpreter's first run is not like its later ones
    forked, plain = (describe(one, one.judge("python", PROGRAMS[name])) for one in (arena, fresh))
    assert forked == plain


def test_an_unclosed_file_is_written(arena):
    source = "out = open('output.txt', 'w'); out.write('ok')"
    assert arena.judge("python", source, io=FileIO(output="output.txt")).verdict == "AC"


def test_each_run_has_its_own_randomness(arena):
    source = "import random; print(random.random())"
    assert len({arena.judge("python", source).output for _ in range(3)}) == 3


@pytest.mark.parametrize("user", ["random", "statistics"])
def test_its_own_module_hides_the_librarys(arena, user):
    own = ("random.py", arena.store.add(b"print('ok'); raise SystemExit"))
    assert arena.judge("python", f"import {user}", io=FileIO(files=(own,))).verdict == "AC"


def test_nothing_passes_from_one_run_to_the_next(arena):
    source = "import math; print('ok' * (math.pi > 3)); math.pi = 3"
    assert [arena.judge("python", source).verdict for _ in range(2)] == ["AC", "AC"]


def test_memory_holds_no_trace_of_an_earlier_run(arena):
    source = """
        import ctypes, re, sys
        print(sys.argv, file=sys.stderr)  # {note}
        text = input()
        print(text, file=sys.stderr)
        found = set()
        for start, end in re.findall(r"(\\w+)-(\\w+) rw", open("/proc/self/maps").read()):
            memory = (ctypes.c_char * (int(end, 16) - int(start, 16))).from_address(int(start, 16))
            found.update(re.findall(rb"trace-[0-9a-f]{{32}}", memory))
        print(b" ".join(found).decode())
    """
    note, argument, first, answer, second = (f"trace-{uuid.uuid4().hex}" for _ in range(5))
    earlier = arena.judge(
        "python",
        source.format(note=note),
        input=first.encode(),
        answer=answer.encode(),
        io=FileIO(args=(argument,)),
    )
    assert set(arena.store.read(earlier.output).decode().split()) >= {argument, first}
    later = arena.judge("python", source.format(note=""), input=second.encode())
    assert arena.store.read(later.output).decode().split() == [second]


@pytest.mark.parametrize("name", ["SIGKILL", "SIGSTOP", "SIGINT"])
def test_a_signal_to_the_interpreter_costs_nobody_a_verdict(arena, name):
    source = f"import os, signal\nif input() == '1' and {IS_FORKED}: os.kill(os.getppid(), signal.{name})\nprint('ok')"
    for input in (b"1", b"2"):
        assert arena.judge("python", source, input=input).verdict == "AC"


@pytest.mark.skipif(os.uname().machine != "x86_64", reason="it names a system call by its number")
def test_a_process_cannot_hide_as_the_interpreters_child(arena):
    source = f"""
        import ctypes, time
        clone, as_a_sibling = 56, 0x8000
        if not ctypes.CDLL(None).syscall(clone, as_a_sibling | 17, 0, 0, 0, 0):
            time.sleep(9)
        print("forked" if {IS_FORKED} else "ok")
    """
    assert arena.judge("python", source).verdict == "AC"


def test_a_run_that_ends_near_a_limit_is_made_afresh(arena):
    """A search that watches its own clock counts the interpreter's start in it."""
    source = f"""
        import decimal, statistics, time
        while time.process_time() < 0.29: pass
        print("forked" if {IS_FORKED} else "ok", flush=True)
        __import__("os")._exit(0)
    """
    assert arena.judge("python", source, time_ms=300).verdict == "AC"


def test_the_start_counts_as_the_programs_time(arena, fresh):
    source = "import time; print(time.process_time() * 1000)"
    own_ms = float(fresh.store.read(fresh.judge("python", source).output))
    assert arena.judge("python", source).cpu_ms > own_ms / 3
