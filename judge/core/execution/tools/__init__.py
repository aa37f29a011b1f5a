"""Runs a problem's own programs: checkers, validators, interactors and generators."""
