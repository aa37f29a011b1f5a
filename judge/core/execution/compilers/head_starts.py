"""The shortcut `head-start`: files that are made once, and speed up later compiles.

What is set here is not in languages.yaml, since a problem's digest covers its tools' languages.
"""

import re
import shlex
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from judge.core.execution.compilers.compiler import run_compiler, store_texts
from judge.core.execution.compilers.user_cache import CachedFolder, CacheEntry
from judge.core.execution.worker import Worker
from judge.errors import JudgeError
from judge.model import HeadStart, Language, Program
from judge.store import key_of

_MAX_ATTEMPTS = 3
_PRECOMPILED_HEADER = "bits/stdc++.h.gch"
_HEADERS_READ = "headers.d"
_CLASS_ARCHIVE = "javac.jsa"
_JAVA_SAMPLE = """import java.io.*;
import java.util.*;
public class Sample {
    interface Shape { long area(); }
    static class Box<T> implements Shape { T item; public long area() { return 1L << 2; } }
    enum Kind { ONE }
    public static void main(String[] args) throws IOException {
        List<Integer> list = new ArrayList<>(Arrays.asList(new Scanner(System.in).nextInt()));
        list.sort((a, b) -> a < b ? -1 : 1);
        int[] sums = list.stream().mapToInt(Integer::intValue).toArray();
        try (PrintWriter out = new PrintWriter(System.out)) {
            for (int sum : sums) switch (Kind.ONE) { case ONE: out.println(sum + " " + 0.5); }
        }
    }
}"""


class Aid(NamedTuple):
    """What a compile is given of a head start."""

    flag: str = ""
    readable: tuple[str, ...] = ()
    files: dict[str, str] = {}
    """Copied beside the sources, from names to paths."""
    traces: tuple[str, ...] = ()
    """Text by which the compiler's output would give the head start away."""


NO_AID = Aid()


def find_aid(worker: Worker, program: Program, standard_flag: str) -> Aid | None:
    plan = _choose_plan(program.language)
    if not plan or "head-start" not in worker.machine.shortcuts:
        return None
    names = dict(program.files)
    sources = (names[name] for name in names if name.endswith(program.language.extensions))
    if not all(re.search(plan.when.encode(), worker.store.read(s), re.MULTILINE) for s in sources):
        return None
    with suppress(JudgeError, OSError):  # a program can do without
        folder = _find_or_make(worker, program.language, plan, standard_flag)
        if folder and folder.names and _list_displaced(folder).isdisjoint(names):
            return _make_aid(folder, plan)
    return None


def _choose_plan(language: Language) -> HeadStart | None:
    """A header or an archive is kept for the user, so it pays once a second program wants it."""
    plan = language.head_start
    if plan and _PRECOMPILED_HEADER in plan.keep:
        command, keep = f"{plan.compile} -MD -MF {_HEADERS_READ}", (*plan.keep, _HEADERS_READ)
        is_searched = "-I." in f"{language.compile} {language.flags}".split()
        return replace(plan, compile=command, keep=keep, after=1) if is_searched else None
    if not plan and re.match(r"javac .*\{sources\}", language.compile):
        # Only javac gets one. Under `java`, it would change identity hash codes, and so the
        # order in which a program finds objects in a HashSet.
        command = f"{language.compile} -J-XX:ArchiveClassesAtExit={_CLASS_ARCHIVE}"
        return HeadStart({"Sample.java": _JAVA_SAMPLE}, command, (_CLASS_ARCHIVE,), after=1)
    return plan


def _make_aid(folder: CachedFolder, plan: HeadStart) -> Aid:
    if _PRECOMPILED_HEADER in folder.names:
        return Aid(
            shlex.quote(f"-I{folder.path}"), (folder.path,), traces=(folder.path, *plan.files)
        )
    if _CLASS_ARCHIVE in folder.names:
        flag = shlex.quote(f"-J-XX:SharedArchiveFile={folder.path}/{_CLASS_ARCHIVE}")
        # A newer JVM logs which parts of the archive it leaves unused.
        return Aid(f"{flag} -J-Xlog:all=off", (folder.path,))
    return Aid(files={name: f"{folder.path}/{name}" for name in folder.names})


def _list_displaced(folder: CachedFolder) -> set[str]:
    """A program's own time.h, say, would be read by the standard headers in a plain compile."""
    names = set(folder.names)
    if _HEADERS_READ in names:
        for path in Path(folder.path, _HEADERS_READ).read_text("latin-1").split():
            parts = path.split("/")
            names.update("/".join(parts[start:]) for start in range(len(parts)))
    return names


def _find_or_make(
    worker: Worker, language: Language, plan: HeadStart, standard_flag: str
) -> CachedFolder | None:
    """While one worker makes it, the others compile without it, unless all programs need it."""
    machine, toolchain = worker.machine, worker.machine.toolchain(language)
    template = f"{plan.compile} {standard_flag}"
    # Without isolation, a compiler can read any file.
    setting = toolchain.env({}), toolchain.fingerprint, machine.level == "none"
    key = key_of(toolchain.argv(template, {}), plan.files, plan.keep, setting)
    entry = CacheEntry(key)
    if (folder := entry.find()) or entry.count_request() < plan.after:
        return folder
    with entry.lock(waits=not plan.after):
        if not entry.find() and machine.count(key) < _MAX_ATTEMPTS:
            files = store_texts(worker.store, plan.files)
            sources = [name for name in files if name.endswith(language.extensions)]
            made = run_compiler(worker, language, template, files, plan.keep, sources=sources)
            if not made.build.error:
                entry.fill(made.paths)
    return entry.find()
