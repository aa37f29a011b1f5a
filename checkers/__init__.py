"""What a problem's checker, validator and visualizer are written with. Standard library only."""

from checkers.api import checker, validator, visualizer
from checkers.picture import Picture
from checkers.reader import Reader, Rejected

__all__ = ["Picture", "Reader", "Rejected", "checker", "validator", "visualizer"]
