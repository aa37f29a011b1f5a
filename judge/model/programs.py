"""Programs, their languages, and the limits that they run under."""

from typing import Literal

from msgspec import Struct

Digest = str
Files = tuple[tuple[str, Digest], ...]

MIB = 1 << 20


class HeadStart(Struct, frozen=True, forbid_unknown_fields=True):
    """Files made once that speed up later compiles, such as a precompiled header."""

    files: dict[str, str]
    compile: str
    keep: tuple[str, ...]
    when: str = ""
    after: int = 0


class CheckedBuild(Struct, frozen=True, forbid_unknown_fields=True):
    """How `--debug` builds and runs a program. docs/languages.md describes each field."""

    flags: tuple[str, ...] = ("",)
    without: tuple[str, ...] = ()
    env: dict[str, str] = {}
    wrapper: str = ""
    blind_spots: str = ""
    install: str = ""


class Language(Struct, frozen=True, forbid_unknown_fields=True):
    """docs/languages.md describes each field."""

    id: str
    name: str
    extensions: tuple[str, ...]
    run: str
    compile: str = ""
    flags: str = ""
    compile_seconds: int = 30
    compile_memory_mib: int = 2048
    keep: tuple[str, ...] = ()
    env: dict[str, str] = {}
    locate: str = ""
    readable: tuple[str, ...] = ()
    extra_memory_mib: int = 0
    out_of_memory: str = ""
    shebang: str = ""
    main: str = ""
    imports: str = ""
    declares: str = ""
    libraries: tuple[str, ...] = ()
    home: str = ""
    parts: dict[str, str] = {}
    support_files: dict[str, str] = {}
    standards: dict[str, str] = {}
    first_standard: dict[str, str] = {}
    variant_of: str = ""
    jvm: bool = False
    head_start: HeadStart | None = None
    debug: CheckedBuild | None = None
    hello: str = ""
    install: str = ""

    @property
    def base_id(self) -> str:
        """The id that a problem's rules know it by: `cpp` for `cpp17`."""
        return self.variant_of or self.id


OUTPUTS = Language("outputs", "Output files", (), run="")
"""What is sent for an output-only task is a `Program` in this, with a file for each test."""


class Program(Struct, frozen=True):
    language: Language
    files: Files
    entry: str
    assumed_encoding: str = ""
    """What its sources were converted from, if they do not tell that themselves."""
    submitted: str = ""
    """The contestant's own file, where a grader starts the program."""
    fallback: Language | None = None
    """The Python to run it in if the PyPy that we chose for it proves too old."""

    @property
    def encoding_note(self) -> str:
        """What to say when it fails, since a wrong guess could be the cause."""
        advice = "if that is wrong, name its encoding with --encoding, as in --encoding cp1252"
        return f"{self.public_encoding_note}; {advice}" if self.assumed_encoding else ""

    @property
    def public_encoding_note(self) -> str:
        return f"the source is not UTF-8, and was read as {self.assumed_encoding}"


class Limits(Struct, frozen=True):
    time_ms: int = 2000
    memory_bytes: int = 256 * MIB
    output_bytes: int = 64 * MIB


Protocol = Literal[
    "api", "plain", "testlib", "icpc", "cms", "format", "hydro", "dmoj", "status", "lemon", "syzoj"
]
"""A `format` tool generates and shrinks inputs by their format. The rest are other judges'."""

INPUT_FILE, OUTPUT_FILE, ANSWER_FILE = "{input}", "{output}", "{answer}"
"""In the arguments of a `dmoj` or `status` tool, these stand for the paths of the three files."""


class Tool(Struct, frozen=True):
    """One of a problem's own programs, and the dialect that it speaks."""

    protocol: Protocol
    program: Program
    time_ms: int
    args: tuple[str, ...] = ()
    worth: float | None = 1
    """The points that a checker gives for full marks. None where points are ignored."""
    is_capped: bool = True
    """Whether more than that is a judge error."""
    gives_value: bool = False
    """Whether a checker gives the output's value, for an objective, in place of a score."""
    full_pc: int = 100
    """The argument of testlib's `_pc` that stands for full marks."""
    score_file: Literal["optional", "required", "forbidden"] = "optional"
    """Whether an ICPC validator that accepts an output is to write a score."""


class Grader(Struct, frozen=True):
    """The jury's files that join every solution in one language."""

    files: Files
    entry: str = ""
    """The file that starts the program. Empty where they are only a library."""
    solution_name: str = ""
    """What they call the contestant's file. Empty where it may keep its own name."""
    function: str = ""
    """What they call in that file, where it is known."""
