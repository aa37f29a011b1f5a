"""Where the shipped problems are."""

from pathlib import Path


def examples_folder() -> Path:
    """It holds problems/ and solutions/: inside the package, or in a checkout beside it."""
    package = Path(__file__).parents[1]
    return package / "examples" if (package / "examples").is_dir() else package.parent
