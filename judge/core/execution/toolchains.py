"""Finds a language's programs on this machine, and what they must be able to read."""

import glob
import os
import re
import shlex
import shutil
import site
import sys
from collections.abc import Collection, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

from judge.core.execution.fingerprints import take_fingerprint
from judge.errors import JudgeError, MissingToolchain
from judge.files.reading import natural_sort_key
from judge.languages.probing import probe
from judge.model import Language

_PYTHON = "{python}"
_PYTHON_STARTUP = Path(__file__).resolve().with_name("python-startup")
_NOT_FOUND = 127
_SYSTEM_PATH = ("/usr/local/bin", "/usr/bin", "/bin")
_INSTALLED_PARTS = ("bin", "lib", "lib64", "libexec", "include", "pyvenv.cfg")


class Toolchain(NamedTuple):
    language: Language
    executables: dict[str, str]
    """From the first word of a command, as written, to the file."""
    parts: dict[str, list[str]]
    """From each placeholder of the language's `parts` to its files."""
    readable: tuple[str, ...]
    installed: list[str]
    """Its programs, and the folders that packages are installed into."""
    libraries: list[str]
    """The folders whose files its programs may be built from, or may load."""
    fingerprint: str

    def is_current(self, hidden: Collection[str]) -> bool:
        return take_fingerprint(self.installed, self.libraries, hidden) == self.fingerprint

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
            argv += lists[word] if word in lists else self._with_parts(_fill(word, values))
        return tuple(argv)

    def env(self, values: Mapping[str, object]) -> tuple[tuple[str, str], ...]:
        folders = dict.fromkeys([*map(os.path.dirname, self.executables.values()), *_SYSTEM_PATH])
        variables = {"PATH": ":".join(folders), "LANG": "C.UTF-8", "ONLINE_JUDGE": "1"}
        if "sanitize" in f"{self.language.compile} {self.language.flags}":
            # The search for leaks needs ptrace, which isolation refuses. A leak is no failure.
            variables["LSAN_OPTIONS"] = "detect_leaks=0"
        variables |= {name: _fill(value, values) for name, value in self.language.env.items()}
        if str(_PYTHON_STARTUP) in self.readable:
            paths = (variables.get("PYTHONPATH"), str(_PYTHON_STARTUP))
            variables["PYTHONPATH"] = ":".join(filter(None, paths))
        return tuple(variables.items())

    def _with_parts(self, word: str) -> list[str]:
        """A word that names a part is repeated for each of the part's files."""
        for placeholder, files in self.parts.items():
            if placeholder in word:
                return [word.replace(placeholder, file) for file in files]
        return [word]


def find_toolchain(language: Language, hidden: Collection[str] = ()) -> Toolchain:
    """`hidden` are the folders that no program can read."""
    templates = (language.home, language.compile, language.run)
    commands = [_split(template)[0] for template in templates if template]
    names = [name for name in commands if name == _PYTHON or not name.startswith(("./", "{"))]
    folders = _ask_location(language)
    executables: dict[str, str] = {}
    prefixes: set[Path] = set()
    for name in names:
        if name == _PYTHON:
            executables[name] = sys.executable
            prefixes |= {Path(sys.prefix), Path(sys.base_prefix)}
        else:
            executables[name] = _find_executable(name, folders, language)
        # javac and java must be of one version, so look beside the compiler first.
        folders.append(os.path.dirname(executables[name]))
        prefixes |= _find_prefixes(Path(executables[name]))
    if _PYTHON in executables and sys.version_info >= (3, 14):
        prefixes.add(_PYTHON_STARTUP)
    parts = {
        f"{{{name}}}": _find_part(language, executables[language.home], patterns)
        for name, patterns in language.parts.items()
    }
    named = [
        path for pattern in language.readable for path in glob.glob(os.path.expanduser(pattern))
    ]
    readable = {*named, *(part for prefix in prefixes for part in _readable_parts(prefix, hidden))}
    # Installing a package changes the time of the folder that it goes into.
    installed = [*executables.values(), *(files[0] for files in parts.values()), "/usr/include"]
    if _PYTHON in executables:
        installed += site.getsitepackages()
    libraries = [*named, *_find_libraries(language)]
    return Toolchain(
        language=language,
        executables=executables,
        parts=parts,
        readable=tuple(sorted(readable)),
        installed=installed,
        libraries=libraries,
        fingerprint=take_fingerprint(installed, libraries, hidden),
    )


def _find_part(language: Language, home: str, patterns: str) -> list[str]:
    """Returns the files that match, in the newest version's folder."""
    folder = os.path.dirname(os.path.realpath(home))
    for pattern in patterns.split("|"):
        if found := glob.glob(os.path.join(glob.escape(folder), pattern)):
            newest = max(map(os.path.dirname, found), key=natural_sort_key)
            return sorted(os.path.normpath(f) for f in found if os.path.dirname(f) == newest)
    raise _missing_error(language, f"there is no {patterns.partition('|')[0]} beside {home}")


def _find_libraries(language: Language) -> list[str]:
    """Returns what a program is built from or run with under /usr, where all is readable."""
    settings = " ".join([language.compile, language.flags, language.run, *language.env.values()])
    return [*language.libraries, *re.findall(r"/usr/[^\s:,;'\"]+", settings)]


@cache
def _split(template: str) -> tuple[str, ...]:
    return tuple(shlex.split(template))


def _fill(word: str, values: Mapping[str, object]) -> str:
    if "{" in word:
        for name, value in values.items():
            word = word.replace(f"{{{name}}}", str(value))
    return word


def _ask_location(language: Language) -> list[str]:
    """Asks the toolchain where it lives, since what is on PATH may be a version manager's shim."""
    if not language.locate:
        return []
    name, *words = shlex.split(language.locate)
    argv = [_find_on_path(name, None, language), *words]
    broken = f"the {language.name} toolchain is broken: {shlex.join(argv)} failed"
    try:
        answer = probe(argv)
    except OSError as error:
        raise JudgeError(f"{broken}: {error.strerror}") from None
    if answer.returncode == _NOT_FOUND:
        raise _missing_error(language, f"{argv[0]} leads to no program")
    if answer.returncode:
        raise JudgeError(broken, detail=answer.stderr.decode(errors="replace"))
    folder = os.fsdecode(answer.stdout.strip())
    return [f"{folder}/bin", folder]


def _find_executable(name: str, folders: list[str], language: Language) -> str:
    found = Path(
        _find_on_path(name, os.pathsep.join([*folders, *os.get_exec_path()]), language)
    ).absolute()
    if (found.parents[1] / "pyvenv.cfg").exists():
        return str(found)  # a virtual environment is known by the link's own place
    # Some programs act on the name that they are called by: clang++ is a link to clang.
    beside_target = found.resolve().with_name(found.name)
    return str(beside_target if beside_target.exists() and beside_target.samefile(found) else found)


def _find_on_path(name: str, path: str | None, language: Language) -> str:
    alternatives = name.split("|")
    for alternative in alternatives:
        if found := shutil.which(os.path.expanduser(alternative), path=path):
            return found
    raise _missing_error(language, f"there is no {alternatives[0]} on PATH")


def _missing_error(language: Language, cause: str) -> MissingToolchain:
    hint = language.install and f"install it: {language.install}"
    return MissingToolchain(f"{language.name} is not installed: {cause}", hint=hint)


def _find_prefixes(executable: Path) -> set[Path]:
    """Returns the installation that each link on the way to the real file belongs to."""
    chain = [executable]
    while chain[-1].is_symlink():
        chain.append(Path(os.path.normpath(chain[-1].parent.resolve() / chain[-1].readlink())))
    chain.append(executable.resolve())
    return {path.parents[1] if path.parent.name == "bin" else path.parent for path in chain}


def _readable_parts(prefix: Path, hidden: Collection[str]) -> list[str]:
    """A prefix such as ~/.local or the workspace holds more than a toolchain."""
    holds_home = prefix != Path("/usr") and Path("~/.local").expanduser().is_relative_to(prefix)
    if holds_home or os.path.realpath(prefix) in hidden:
        return [str(prefix / part) for part in _INSTALLED_PARTS]
    return [str(prefix)]
