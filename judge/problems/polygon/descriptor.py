"""Parses problem.xml, and notes or refuses whatever in it we do not know."""

from pathlib import Path
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from judge.errors import Place, UsageError
from judge.files.reading import read_bytes
from judge.files.yamltree import Node
from judge.model import MIB
from judge.problems.package import Package
from judge.units import parse_number

PERCENT = "treat-points-from-checker-as-percent"

_MAX_XML_BYTES = 16 * MIB
_TESTSET = "judging/testset"
_KNOWN = {  # the attributes, and the children
    ".": (
        "revision short-name url",
        "names statements tutorials judging files assets properties stresses tags documents "
        "materials",
    ),
    "judging": (f"input-file output-file run-count cpu-name cpu-speed {PERCENT}", "testset"),
    _TESTSET: (
        "name",
        "time-limit memory-limit test-count input-path-pattern answer-path-pattern "
        "output-path-pattern tests groups",
    ),
    f"{_TESTSET}/tests": ("", "test"),
    f"{_TESTSET}/tests/test": ("method cmd from-file sample description group points", ""),
    f"{_TESTSET}/groups": ("", "group"),
    f"{_TESTSET}/groups/group": ("name points points-policy feedback-policy", "dependencies"),
    f"{_TESTSET}/groups/group/dependencies": ("", "dependency"),
    f"{_TESTSET}/groups/group/dependencies/dependency": ("group", ""),
    "assets": ("", "checker interactor validator validators solutions"),
    "assets/checker": ("name type", "source binary copy testset"),
    "assets/interactor": ("name type", "source binary runs"),
    "assets/solutions/solution": ("tag note", "source binary extra-tags"),
}


class Descriptor:
    def __init__(self, package: Package, path: Path) -> None:
        self.package = package
        self.place = Place(str(path))
        text = read_bytes(package.require_inside(path), _MAX_XML_BYTES).lstrip()
        if b"<!ENTITY" in text.replace(b"\0", b""):
            raise UsageError("XML entities are refused, as they can grow without bound", self.place)
        try:
            self.root = ElementTree.fromstring(text)
        except (ElementTree.ParseError, ValueError, LookupError) as error:
            raise UsageError(f"not valid XML: {error}", self.place) from None
        self.judging = self.require_child(self.root, "judging")
        self._require_supported()
        self._check_names()

    def path_of(self, element: Element) -> Path:
        return self.package.root / element.get("path", "").replace("\\", "/")

    def require_child(self, element: Element, tag: str) -> Element:
        if (child := element.find(tag)) is None:
            raise UsageError(f"<{element.tag}> has no <{tag}>", self.place)
        return child

    def parse_number(self, text: str | None, default: float | None = None) -> float:
        if not text and default is not None:
            return default
        return Node(text or "", self.place).parse_with("a number", parse_number)

    def read_choice(self, element: Element, attribute: str, choices: tuple[str, ...]) -> str:
        """The first choice is the default."""
        value = element.get(attribute, "").strip().lower() or choices[0]
        if value not in choices:
            raise self.package.refuse(f'{attribute}="{value}" on <{element.tag}>', self.place)
        return value

    def _require_supported(self) -> None:
        if self.judging.get("run-count", "1") != "1":
            raise self.package.refuse("running a solution twice (run-count)", self.place)
        if self.root.find("assets/scorer") is not None:
            raise self.package.refuse("a scorer program", self.place)
        for checker in self.root.findall("assets/checker"):
            self.read_choice(checker, "type", ("testlib",))

    def _check_names(self) -> None:
        for path, known in _KNOWN.items():
            attributes, children = map(str.split, known)
            is_judging = path.startswith("judging")
            for element in self.root.findall(path):
                for name in element.attrib:
                    if name not in attributes:
                        what = f"the attribute {name} of <{element.tag}>"
                        self.package.pass_over(what, name, self.place, attributes, is_judging)
                for child in element:
                    if child.tag not in children:
                        what = f"the element <{child.tag}> of <{element.tag}>"
                        self.package.pass_over(what, child.tag, self.place, children, is_judging)
