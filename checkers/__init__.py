"""What a problem's checker and validator are written with. Standard library only."""

from checkers.api import checker, validator
from checkers.reader import Reader, Rejected

__all__ = ["Reader", "Rejected", "checker", "validator"]
