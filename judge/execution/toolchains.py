"""Finds a language's programs on this machine, and what they must be able to read."""

import glob
import os
import shlex
import shutil
import subprocess
import sys
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from judge.errors import JudgeError, MissingToolchain
from judge.model import Language

_PYTHON = "{python}"
_NOT_FOUND = 127
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_INSTALLED_PARTS = ("bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg")


class Toolchain(NamedTuple):
    language: Language
    executables: dict[str, str]
    """From the first word of a command, as written, to the file."""
    readable: tuple[str, ...]
    fingerprint: str

    def argv(
        self,
        template: str,
        values: Mapping[str, object],
        sources: Sequence[str] = (),
        folders: Sequence[str] = (),
    ) -> tuple[str, ...]:
        first, *words = _split(template)
        lists = {
            "{flags}": _split(self.language.flags),
            "{sources}": sources,
            "{includes}": [f"-iquote./{folder}" for folder in folders],
        }
        argv = [self.executables.get(first) or _fill(first, values)]
        for word in words:
            argv += lists[word] if word in lists else [_fill(word, values)]
        return tuple(argv)

    def env(self, values: Mapping[str, object]) -> tuple[tuple[str, str], ...]:
        folders = dict.fromkeys([*map(os.path.dirname, self.executables.values()), *_SYSTEM_PATH])
        own = {name: _fill(value, values) for name, value in self.language.env.items()}
        return tuple(
            {"PATH": ":".join(folders), "LANG": "C.UTF-8", "ONLINE_JUDGE": "1", **own}.items()
        )


def find_toolchain(language: Language) -> Toolchain:
    commands = (
        shlex.split(template)[0] for template in (language.compile, language.run) if template
    )
    names = [name for name in commands if name == _PYTHON or not name.startswith(("./", "{"))]
    folders = _located(language)
    executables: dict[str, str] = {}
    prefixes: set[Path] = set()
    for name in names:
        if name == _PYTHON:
            executables[name] = sys.executable
            prefixes |= {Path(sys.prefix), Path(sys.base_prefix)}
        else:
            executables[name] = _which(name, folders, language)
        # javac and java must be of one version, so look beside the compiler first.
        folders.append(os.path.dirname(executables[name]))
        prefixes |= _prefixes(Path(executables[name]))
    readable = {part for prefix in prefixes for part in _readable_parts(prefix)}
    readable |= {path for each in language.readable for path in glob.glob(os.path.expanduser(each))}
    stamps = [(path, (s := os.stat(path)).st_size, s.st_mtime_ns) for path in executables.values()]
    return Toolchain(language, executables, tuple(sorted(readable)), repr(stamps))


@cache
def _split(template: str) -> tuple[str, ...]:
    return tuple(shlex.split(template))


def _fill(word: str, values: Mapping[str, object]) -> str:
    if "{" in word:
        for name, value in values.items():
            word = word.replace(f"{{{name}}}", str(value))
    return word


def _located(language: Language) -> list[str]:
    """Asks the toolchain where it lives, since what is on PATH may be a version manager's shim."""
    if not language.locate:
        return []
    name, *words = shlex.split(language.locate)
    argv = [_on_path(name, None, language), *words]
    try:
        answer = subprocess.run(
            argv, stdin=subprocess.DEVNULL, capture_output=True, timeout=60, check=True
        )
    except (OSError, subprocess.SubprocessError) as error:
        if getattr(error, "returncode", 0) == _NOT_FOUND:
            raise _missing(language, f"{argv[0]} leads to no program") from None
        raise JudgeError(
            f"the {language.name} toolchain is broken: {shlex.join(argv)} failed",
            detail=(getattr(error, "stderr", None) or b"").decode(errors="replace"),
        ) from None
    folder = os.fsdecode(answer.stdout.strip())
    return [f"{folder}/bin", folder]


def _which(name: str, folders: list[str], language: Language) -> str:
    found = Path(
        _on_path(name, os.pathsep.join([*folders, *os.get_exec_path()]), language)
    ).absolute()
    if (found.parents[1] / "pyvenv.cfg").exists():
        return str(found)  # a virtual environment is known by the link's own place
    # Some programs act on the name that they are called by: clang++ is a link to clang.
    beside_target = found.resolve().with_name(found.name)
    return str(beside_target if beside_target.exists() and beside_target.samefile(found) else found)


def _on_path(name: str, path: str | None, language: Language) -> str:
    alternatives = name.split("|")
    for alternative in alternatives:
        if found := shutil.which(os.path.expanduser(alternative), path=path):
            return found
    raise _missing(language, f"there is no {alternatives[0]} on PATH")


def _missing(language: Language, cause: str) -> MissingToolchain:
    hint = language.install and f"install it: {language.install}"
    return MissingToolchain(f"{language.name} is not installed: {cause}", hint=hint)


def _prefixes(executable: Path) -> set[Path]:
    """The installation that each link on the way to the real file belongs to."""
    chain = [executable]
    while chain[-1].is_symlink():
        chain.append(Path(os.path.normpath(chain[-1].parent.resolve() / chain[-1].readlink())))
    chain.append(executable.resolve())
    return {path.parents[1] if path.parent.name == "bin" else path.parent for path in chain}


def _readable_parts(prefix: Path) -> list[str]:
    """A prefix such as ~/.local or the workspace holds more than a toolchain."""
    private = (Path(os.path.expanduser("~/.local")), Path.cwd())
    if prefix != Path("/usr") and any(folder.is_relative_to(prefix) for folder in private):
        return [str(prefix / part) for part in _INSTALLED_PARTS]
    return [str(prefix)]
